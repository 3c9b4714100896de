import Bus
internal import CPhoneNumber
import Text

/// Gives each phone number one spelling.
package struct NumberPlan: Sendable {
    /// Shorter ones are a carrier's short codes.
    private static let shortestWhole = 7

    /// The country of a number that does not name its own, such as `SE`.
    let country: String?

    static func country(of number: String) -> String? { parse(number, in: nil)?.country }

    /// A sender may also be a name, such as `Bank`, which stays as it is.
    package func canonical(_ text: String) -> String {
        let bare = text.printable.trimmed.trimmingPrefix("tel:").replacing("/TYPE=PLMN", with: "").filter {
            $0.unicodeScalars.first?.properties.generalCategory != .format
        }
        guard !bare.contains(where: \.isLetter) else { return String(bare) }
        let digits =
            (bare.drop { $0 == "(" }.first == "+" ? "+" : "")
            + bare.compactMap(\.wholeNumberValue).map(String.init).joined()
        guard digits.count >= Self.shortestWhole else { return digits }
        let international = digits.hasPrefix("00") ? "+" + digits.dropFirst(2) : digits
        let parsed = Self.parse(String(bare), in: country) ?? Self.parse(international, in: nil)
        return parsed?.number ?? digits
    }

    /// Throws unless something can be sent to it.
    package func recipient(_ text: String) throws -> String {
        let number = canonical(text)
        guard (2...20).contains(number.count), !number.contains(where: \.isLetter) else {
            throw text.json.isNot(tr("a phone number"))
        }
        return number
    }

    private static func parse(_ text: String, in country: String?) -> (number: String, country: String)? {
        var number = [CChar](repeating: 0, count: 20)
        var found = [CChar](repeating: 0, count: 4)

        return opp_phone_parse(text, country ?? "ZZ", &number, &found) == 0
            ? nil : (String(upToNUL: number), String(upToNUL: found))
    }
}
