import Bus

/// How a text fits into SMS.
package struct TextLength: Equatable {
    package static let mostParts = 10

    /// The alphabet of GSM 03.38, and the characters that take two of its units.
    private static let basic = Set(
        "@£$¥èéùìòÇ\nØø\rÅåΔ_ΦΓΛΩΠΨΣΘΞÆæßÉ !\"#¤%&'()*+,-./0123456789:;<=>?¡ABCDEFGHIJKLMNOPQRSTUVWXYZÄÖÑÜ§¿abcdefghijklmnopqrstuvwxyzäöñüà"
            .unicodeScalars)
    private static let extended = Set("\u{0C}^{}\\[~]|€".unicodeScalars)

    package let isGSM: Bool
    package private(set) var parts = 1
    /// The units that are left in the last part.
    package private(set) var left: Int

    /// A character of two units is never split between parts.
    package init(of text: String) {
        let isGSM = text.unicodeScalars.allSatisfy { Self.basic.contains($0) || Self.extended.contains($0) }
        let sizes = text.unicodeScalars.map { isGSM && Self.extended.contains($0) ? 2 : $0.utf16.count }
        self.isGSM = isGSM
        left = (isGSM ? 160 : 70) - sizes.reduce(0, +)
        guard left < 0 else { return }
        let room = isGSM ? 153 : 67
        left = room
        for size in sizes {
            if size > left {
                parts = parts + 1
                left = room
            }
            left -= size
        }
    }

    package var data: JSONObject {
        JSONObject([
            "parts": parts, "left": left, "encoding": isGSM ? "gsm-7" : "ucs-2", "too_long": parts > Self.mostParts,
        ])
    }
}
