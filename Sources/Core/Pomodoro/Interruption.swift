import Bus
import Text

package struct Interruption: Sendable, Equatable, Codable, Payload {
    package enum Kind: String, Keyword, Codable { case `internal`, external }

    package struct Counts: Sendable, Equatable, Codable {
        package var `internal` = 0
        package var external = 0

        package init(_ interruptions: some Sequence<Interruption> = []) {
            for interruption in interruptions { add(interruption.kind) }
        }

        mutating func add(_ kind: Kind) {
            if kind == .internal { self.internal &+= 1 } else { external &+= 1 }
        }

        mutating func add(_ other: Counts, times sign: Int = 1) {
            self.internal = max(0, self.internal &+ sign * other.internal)
            external = max(0, external &+ sign * other.external)
        }

        package var total: Int { self.internal &+ external }
        package var summary: String { tr("Interruptions: \(self.internal) internal, \(external) external") }
        package var data: JSONObject { JSONObject(["internal": self.internal, "external": external]) }
    }

    package let kind: Kind
    package let at: Instant

    package init(kind: Kind, at: Instant) {
        self.kind = kind
        self.at = at
    }

    package init(data: JSONObject) throws { try self.init(kind: data.required("kind"), at: data.required("at")) }
    package var data: JSONObject { JSONObject(["at": at, "kind": kind]) }
}
