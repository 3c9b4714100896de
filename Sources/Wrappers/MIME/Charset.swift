/// What the name of a charset in a message stands for.
enum Charset {
    /// Windows writes a standard's name, and means its own larger set.
    private static let larger = [
        "shift_jis": "cp932", "shift-jis": "cp932", "sjis": "cp932", "x-sjis": "cp932", "euc-jp": "eucjp-ms",
        "iso-2022-jp": "ISO-2022-JP-3", "ks_c_5601-1987": "cp949", "euc-kr": "cp949", "gb2312": "gb18030",
        "gbk": "gb18030", "tis-620": "cp874", "iso-8859-11": "cp874", "iso-8859-9": "cp1254",
        "unicode-1-1-utf-7": "utf-7", "iso-8859-1": "windows-1252",
    ]

    /// The name by which iconv reads all that senders put in it.
    static func meant(by name: String) -> String { larger[name.lowercased()] ?? name }

    /// Windows puts signs such as ① in a row that JIS X 0208 leaves empty. JIS X 0213 has them there, so it is switched to.
    static func mended(_ bytes: [UInt8], in name: String) -> [UInt8] {
        guard name.lowercased() == "iso-2022-jp" else { return bytes }
        return bytes.replacing(Array("\u{1B}$B".utf8), with: Array("\u{1B}$(Q".utf8))
    }
}
