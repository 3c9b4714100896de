import Bus
import Linux
import Notation
import Text

package enum SensingMode: String, Keyword {
    case onDemand = "on-demand"
    case always
}

/// A position, given outright or as one of the user's places.
package enum Whereabouts: Sendable, Equatable {
    case point(Coordinate)
    case place(String)

    package init(_ text: String) throws {
        let isNumeric = text.contains(",") && text.trimmed.first.map { $0.isDigit || "+-−".contains($0) } == true
        self = try isNumeric ? .point(Literal.coordinate(text)) : .place(text.trimmed)
    }

    package func position(among places: Places) throws -> Coordinate {
        switch self {
        case .point(let point): return point
        case .place(let name):
            guard let place = places.named(name) else {
                throw Fault(
                    tr("no place is called \"\(name)\"\(name.hint(among: places.map(\.name)))"), cause: .unknownPlace)
            }
            return place.centre
        }
    }
}

package enum LocationSource: Sendable, Equatable {
    case gpsd
    case geoclue
    case fixed(Whereabouts)

    package init(_ text: String) throws {
        self = try ["gpsd": .gpsd, "geoclue": .geoclue][text.folded] ?? .fixed(Whereabouts(text))
    }
}

package struct HostAndPort: Sendable, Equatable, CustomStringConvertible {
    package let host: String
    package let port: UInt16

    package init(_ text: String) throws {
        guard let colon = text.lastIndex(of: ":"), colon > text.startIndex,
            let port = UInt16(text[colon...].dropFirst()), port > 0
        else { throw text.json.isNot(tr("HOST:PORT, such as localhost:2947")) }
        host = text[..<colon].filter { !"[]".contains($0) }
        self.port = port
    }

    package var description: String { host.contains(":") ? "[\(host)]:\(port)" : "\(host):\(port)" }
}

extension Keyword {
    /// Reads a word that the user typed.
    package init(typed text: String) throws {
        guard let word = Self(rawValue: text.trimmed.lowercased()) else {
            throw Fault(tr("\"\(text)\" is not \(Self.choices)\(text.hint(among: Self.allCases.map(\.rawValue)))"))
        }
        self = word
    }
}

package enum Sound: Sendable, Equatable {
    case on, off
    case file(String)

    init(_ text: String) throws {
        self = ["on": .on, "off": .off][text.folded] ?? .file(Environment.absolute(text))
        guard file == nil || text.hasPrefix("/") || text.hasPrefix("~/") else {
            throw text.json.isNot(tr("on, off or a file's full path"))
        }
    }

    package var file: String? { if case .file(let path) = self { path } else { nil } }
}
