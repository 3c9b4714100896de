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

    @Test func aCharsetHoldsForPlainBytesToo() {
        #expect(names(Array("FN;CHARSET=ISO-8859-2:".utf8) + [0xA3, 0x75, 0x63, 0x6A, 0x61]) == ["Łucja"])
    }
}
