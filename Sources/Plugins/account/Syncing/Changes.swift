import Bus
import Opps

/// New values by key, where nil deletes.
struct Changes: JSONValue {
    var list: [(key: String, value: JSONObject?)] = []

    init(_ list: [(key: String, value: JSONObject?)]) { self.list = list }

    init(from old: Items, to new: Items) {
        list = Set(old.keys).union(new.keys).filter { !isSame(old[$0], new[$0]) }.sorted().map { ($0, new[$0]) }
    }

    init(json: JSON) throws {
        list = try [JSONObject](json: json).map { try ($0.required("key"), $0.optional("value")) }
    }
    var json: JSON { list.map { JSONObject(["key": $0, "value": $1?.json ?? .null]) }.json }

    func applied(to items: Items) -> Items { list.reduce(into: items) { $0[$1.key] = $1.value } }
}

/// Whatever the order of their fields.
func isSame(_ left: JSONObject?, _ right: JSONObject?) -> Bool {
    guard left != right, let left, let right else { return left == right }
    return (left.keys + right.keys).allSatisfy { left[$0] == right[$0] }
}
