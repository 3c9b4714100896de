import Bus
import Text

extension JSON {
    /// RFC 6901.
    func value(at pointer: String) -> JSON? {
        pointer.split(separator: "/", omittingEmptySubsequences: false).dropFirst().reduce(self) { value, step in
            switch value {
            case .object(let object): object[step.replacing("~1", with: "/").replacing("~0", with: "~").description]
            case .array(let elements): Int(step).flatMap { elements.indices.contains($0) ? elements[$0] : nil }
            default: nil
            }
        }
    }

    /// Many services put numbers in quotes, and an Opp can compare only a number.
    var asField: JSON? {
        switch self {
        case .string(let text):
            if case .number(let number) = try? JSON(parsing: text) {
                .number(number)
            } else {
                .string(text.shortened(to: 1000))
            }
        case .number, .bool: self
        case .null, .array, .object: nil
        }
    }
}
