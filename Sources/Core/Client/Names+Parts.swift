import Bus
import Text

extension String {
    private static let mostListed = 5

    /// The one of `values` that has this name, or else the only one with this in its name. Nil if none has. Throws if
    /// several have.
    package func uniqueMatch<Value>(among values: [Value], by name: (Value) -> String) throws -> Value? {
        if let exact = values.first(where: { name($0) == self }) { return exact }
        func plain(_ text: String) -> String {
            text.folded.split(whereSeparator: \.isWhitespace).joined(separator: " ")
        }
        let wanted = plain(self)
        guard !wanted.isEmpty else { return nil }
        let partial = values.filter { plain(name($0)).contains(wanted) }
        let whole = partial.filter { plain(name($0)) == wanted }
        let matches = whole.isEmpty ? partial : whole
        guard Set(matches.map(name)).count > 1 else { return matches.first }
        let others = matches.count > Self.mostListed ? [tr("\(matches.count - Self.mostListed) more")] : []
        let names = (matches.prefix(Self.mostListed).map { name($0).quoted } + others).listed(tr("or"))
        throw Fault(tr("\"\(self)\" could be \(names); type more of the name"))
    }
}
