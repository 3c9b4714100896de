import Text

/// The user's places in their order. One is found by its name, in any case, without a search.
package struct Places: Sendable, Equatable, RandomAccessCollection, RangeReplaceableCollection, MutableCollection {
    private var all: [Place] = []
    private var positions: [String: Int] = [:]

    package init() {}

    package var startIndex: Int { 0 }
    package var endIndex: Int { all.count }

    package subscript(position: Int) -> Place {
        get { all[position] }
        set {
            let isRenamed = all[position].name != newValue.name
            all[position] = newValue
            if isRenamed { replaceSubrange(0..<0, with: []) }
        }
    }

    package mutating func replaceSubrange(_ range: Range<Int>, with places: some Collection<Place>) {
        let firstMoved = range.lowerBound == all.count ? all.count : 0
        all.replaceSubrange(range, with: places)
        if firstMoved == 0 { positions = [:] }
        for position in firstMoved..<all.count {
            let key = all[position].name.folded
            positions[key] = positions[key] ?? position
        }
    }

    package func index(named name: String) -> Int? { positions[name.folded] }

    package func named(_ name: String) -> Place? { index(named: name).map { all[$0] } }

    package static func == (left: Places, right: Places) -> Bool { left.all == right.all }
}

extension Places: ExpressibleByArrayLiteral, JSONValue {
    package init(arrayLiteral places: Place...) { self.init(places) }
    package init(json: JSON) throws { try self.init([Place](json: json)) }
    package var json: JSON { all.json }
}
