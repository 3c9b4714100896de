import Bus
import MIME
import TestSupport
import Testing

struct LetterTests {
    let box: Sandbox

    init() throws { box = try Sandbox() }

    private func view(_ bytes: [UInt8]) throws -> JSONObject {
        try #require(Letter(bytes)).data
    }

    @Test(arguments: [
        ("text/plain; charset=koi8-r\nContent-Transfer-Encoding: quoted-printable", "=F0=D2=C9=D7=C5=D4", "Привет"),
        ("text/plain; charset=iso-8859-1\nContent-Transfer-Encoding: quoted-printable", "=93s=E5=94", "“så”"),
        ("text/plain; charset=nonsense", "så", "så"), ("text/html", "<meta charset=utf-16>plain", "plain"),
        ("text/plain; format=flowed; delsp=yes", "one  \ntw \no\n> a  \n> b\n-- \nme", "one two\n> a b\n-- \nme"),
        (
            "text/html",
            "<style>p{}</style><p>a &amp;\n b<br>c<img src=http://x/ alt=d><ul><li><a href=http://y/>http://z/</a></ul><script>e</script>",
            "a & b\nc[d]\n\n• http://z/ <http://y/>"
        ),
        (
            "multipart/alternative; boundary=b", "--b\n\n \n--b\nContent-Type: text/html\n\n<b>only here</b>\n--b--",
            "only here"
        ),
        (
            "multipart/alternative; boundary=b", "--b\n\nUse HTML.\n--b\nContent-Type: text/html\n\nCode 12\n--b--",
            "Code 12"
        ),
        (
            "multipart/alternative; boundary=b",
            "--b\n\n*Hi* you\n--b\nContent-Type: text/html\n\n<b>Hi</b> you\n--b--", "*Hi* you"
        ),
        ("multipart/mixed; boundary=b", "--b\nContent-Type: text/plain; name=a.txt\n\nnamed\n--b--", "named"),
        ("text/html", "<div style='Display: none'>teaser<b>&zwnj; </b></div>&zwnj; real", "real"),
        ("text/plain; charset=ks_c_5601-1987\nContent-Transfer-Encoding: quoted-printable", "=8Cc", "똠"),
        ("text/plain; charset=Shift_JIS\nContent-Transfer-Encoding: quoted-printable", "=87@", "①"),
        ("text/plain; charset=iso-2022-jp", "\u{1B}$B-!$\"\u{1B}(B", "①あ"),
        ("text/plain; charset=unicode-1-1-utf-7", "s+AOU-", "så"),
        ("text/plain", "a\u{1B}[2J\u{202E}b\u{9B}", "a\u{FFFD}[2Jb\u{FFFD}"),
    ])
    func aBodyIsReadAsText(type: String, body: String, expected: String) throws {
        #expect(try view(Array("From: a@b\nContent-Type: \(type)\n\n\(body)\n".utf8))["body"] == expected.json)
    }

    @Test(arguments: [("=?iso-8859-1?Q?=93=E5=94?=", "“å”"), ("=?iso-2022-jp?B?GyRCLSEkIhsoQg==?=", "①あ")])
    func aSubjectIsReadInTheLargerCharsetToo(header: String, subject: String) {
        #expect(Letter(Array("Subject: \(header)\n\nx".utf8))?.subject == subject)
    }

    @Test func aReplyStaysInItsThreadAndQuotesTheOriginal() throws {
        let text =
            "From: Bo <bo@example.org>\nSubject: Två\nMessage-ID: <2@x>\nReferences: <1@x>\n\nLunch?\n> earlier\n"
        let bytes = try #require(Letter(Array(text.utf8))).reply(
            saying: "Gärna", from: ("ana@example.org", nil), id: "3@y", at: Instant(seconds: 1_800_000_000)
        ).bytes
        let reply = try #require(Letter(bytes))
        #expect([reply.from, reply.subject, reply.messageID] == ["ana@example.org", "Re: Två", "3@y"])
        #expect(reply.body == "Gärna\n\nBo wrote:\n> Lunch?\n>> earlier")
        let head = String(decoding: bytes, as: UTF8.self).split(separator: "\r\n")
        #expect(head.contains("To: bo@example.org") && head.contains("References: <1@x> <2@x>"))
        #expect(throws: Fault("this message has no address to reply to")) {
            try Letter(Array("Subject: a\n\nb".utf8))?.reply(
                saying: "c", from: ("a@b", nil), id: "d", at: Instant(seconds: 0)
            ).bytes
        }
    }

    @Test func itsCommandsAreCompleted() throws {
        #expect(
            try box.opp("--complete", "mail", "re").lines.map { $0.prefix { $0 != "\t" } } == [
                "reply", "remind", "reset", "",
            ])
    }

    @Test func headersAreDecodedToOneLineAndAttachmentsNamed() throws {
        let text = """
            \u{FEFF}From: =?utf-8?b?Qg==?= =?utf-8?B?asM=?= =?utf-8?b?tnJu?= <b@example.org>
            Reply-To: Team: x@example.org, y@example.org;
            Subject: =?utf-8?q?Hi=0D=0ABcc:_z=1B?=
            Content-Type: multipart/mixed; boundary=b

            --b

            Text
            --b
            Content-Disposition: attachment; filename*=utf-8''r%C3%A4kning.txt

            Not shown
            --b--
            """
        let letter = try view(Array(text.utf8))
        #expect(
            ["from_name", "reply_to", "subject", "body", "attachments"].map { letter[$0] } == [
                "Björn", "x@example.org, y@example.org", "Hi  Bcc: z\u{FFFD}", "Text", ["räkning.txt"],
            ])
        #expect(try box.run("opp", "mail", "view", box.write("b.eml", "")).errors.contains("is not a mail message"))
    }

    @Test(arguments: [("REQUEST", "Invitation"), ("CANCEL", "Called off"), ("REPLY", "Declined")])
    func anInvitationHasItsTimeAndPlace(method: String, word: String) throws {
        let event =
            "BEGIN:VEVENT\nUID:1\nSUMMARY:Tea\nDTSTART:20270105T090000Z\nDURATION:PT1H\nLOCATION:Hall\nATTENDEE;PARTSTAT=DECLINED:mailto:a@b.test\nEND:VEVENT"
        let head =
            "From: a@b.test\nDate: 1 Jan 2027 10:00 +0000\nSubject: =?ks_c_5601-1987?Q?=8Cc?=\nContent-Type: text/calendar"
        let path = try box.write("a.eml", "\(head)\n\nBEGIN:VCALENDAR\nMETHOD:\(method)\n\(event)\nEND:VCALENDAR\n")
        let letter = try #require(box.opp("mail", "view", path, "--json").jsonObjects.first)
        #expect(letter["body"] == .string("\(word): Tea\nWhen: Tue 2027-01-05 09:00–10:00\nWhere: Hall"))
        #expect(letter["subject"] == "똠")
    }
}
