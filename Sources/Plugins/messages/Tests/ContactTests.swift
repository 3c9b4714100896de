import Testing

@testable import Messaging

struct ContactTests {
    private func names(_ line: [UInt8]) -> [String] {
        let file = Array("BEGIN:VCARD\r\nVERSION:2.1\r\n".utf8) + line + Array("\r\nEND:VCARD\r\n".utf8)
        return CardProperty.all(in: file).filter { $0.key == "FN" }.map(\.value)
    }

    @Test(arguments: [
        ("FN;CHARSET=ISO-8859-1;ENCODING=QUOTED-PRINTABLE:Bj=F6rn", "Björn"),
        ("FN;ENCODING=QUOTED-PRINTABLE;CHARSET=windows-1251:=C8=E2=\r\n=E0=ED", "Иван"),
        ("FN;CHARSET=UTF-8;QUOTED-PRINTABLE:100% =C3=85sa", "100% Åsa"), ("item1.FN:Å\r\n sa", "Åsa"),
    ])
    func aValueIsDecodedAsItsLineDeclares(line: String, name: String) {
        #expect(names(Array(line.utf8)) == [name])
    }

    @Test(arguments: [
        ("TEL;CELL:11\nTEL;TYPE=CELL,PREF:22", "22"), ("TEL;HOME;PREF:11\nTEL;TYPE=IPHONE:22", "22"),
        ("a.TEL:11\na.X-ABLabel:Fax\nb.TEL:33\nc.X-ABLabel:_$!<Mobile>!$_\nc.TEL:22", "22"),
        ("TEL;WORK;FAX:11\nTEL;WORK:22", "22"), ("TEL;FAX:11", nil), ("TEL;PREF=2:11\nTEL;PREF=1:22", "22"),
    ])
    func aTextGoesToTheLikeliestNumber(lines: String, number: String?) {
        let file = Array("BEGIN:VCARD\nFN:A\n\(lines)\nEND:VCARD\n".utf8)
        #expect(Contact.all(in: file, at: "", plan: NumberPlan(country: nil))[0].textNumbers.first?.number == number)
    }

    @Test func aCharsetHoldsForPlainBytesToo() {
        #expect(names(Array("FN;CHARSET=ISO-8859-2:".utf8) + [0xA3, 0x75, 0x63, 0x6A, 0x61]) == ["Łucja"])
    }
}
