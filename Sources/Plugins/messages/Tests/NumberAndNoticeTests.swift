import Bus
import Testing

@testable import Messaging

struct NumberAndNoticeTests {
    @Test(arguments: [
        ("070-174 06 05", "+46701740605"), ("tel:+46701740605/TYPE=PLMN", "+46701740605"),
        ("0046701740605", "+46701740605"),
        ("\u{202A}+1 (202) 555-0123\u{202C}", "+12025550123"), ("72 500", "72500"), ("Bank", "Bank"),
    ])
    func aNumberHasOneSpelling(typed: String, canonical: String) {
        #expect(NumberPlan(country: "SE").canonical(typed) == canonical)
    }

    @Test(arguments: ["Bank", "", "1"])
    func nothingIsSentToWhatIsNoNumber(text: String) {
        #expect(throws: Fault.self) { try NumberPlan(country: "SE").recipient(text) }
    }

    private var notice: [UInt8] {
        let sender = Array("+46701740605/TYPE=PLMN".utf8) + [0]
        let from: [UInt8] = [0x89, UInt8(sender.count + 1), 0x80] + sender
        let expiresInAnHour: [UInt8] = [0x88, 4, 0x81, 2, 0x0E, 0x10]
        return [1, 0x06, 1, 0xBE, 0x8C, 0x82, 0x98, 0x54, 0] + from + expiresInAnHour
    }

    @Test func aCarriersNoticeGivesItsSenderAndItsExpiry() throws {
        let now = Instant(seconds: 1_800_000_000)
        let read = try #require(MMSNotice(notice, at: now))
        #expect(read.sender == "+46701740605/TYPE=PLMN" && read.expires == now + .hours(1))
    }

    @Test func aNoticeThatIsCutShortIsReadAsFarAsItGoes() {
        let senders = (0..<notice.count).map { MMSNotice(Array(notice.prefix($0)), at: Instant(seconds: 0))?.sender }
        #expect(senders.prefix(6).allSatisfy { $0 == nil })
        #expect(senders.dropFirst(6).allSatisfy { $0.map("+46701740605/TYPE=PLMN".hasPrefix) == true })
    }
}
