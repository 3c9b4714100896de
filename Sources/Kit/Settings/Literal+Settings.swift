import Bus
import Linux
import Notation
import Text

/// Values that settings and flags have, and the Opp language does not.
extension Literal {
    package static func flag(_ text: String) throws -> Bool {
        let words = ["on": true, "yes": true, "true": true, "off": false, "no": false, "false": false]
        guard let value = words[text.folded] else { throw text.json.isNot(tr("on or off")) }
        return value
    }

    /// Without a slash at its end.
    package static func url(_ text: String) throws -> String {
        guard ["http", "https"].contains(text.urlScheme) else {
            throw Fault(tr("the URL must start with http:// or https://"))
        }
        return text.hasSuffix("/") ? String(text.dropLast()) : text
    }

    /// One that means the same to every process, whatever its working folder.
    package static func path(_ text: String) throws -> String {
        guard text.hasPrefix("/") || text.hasPrefix("~/") else { throw text.json.isNot(tr("a file's full path")) }
        return Environment.absolute(text)
    }

    static func number(_ text: String) throws -> Double {
        var scanner = Scanner(text)
        guard let number = try scanner.takeNumber(), scanner.isAtEnd else { throw text.json.isNot(tr("a number")) }
        return number
    }

    /// A duration that is not zero.
    package static func interval(_ text: String) throws -> Span {
        let span = try duration(text)
        guard span > .zero else { throw Fault(tr("it must be at least 1s")) }
        return span
    }
}
