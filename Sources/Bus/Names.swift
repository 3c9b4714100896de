import Text

extension String {
    package static let maximumNameLength = 200

    /// The name of an Opp, a place or an activity, without the spaces around it.
    package func checkedAsName() throws(Fault) -> String {
        let name = trimmed
        guard !name.isEmpty else { throw Fault(tr("the name is empty")) }
        guard name.unicodeScalars.count <= Self.maximumNameLength else {
            throw Fault(tr("the name is longer than \(Self.maximumNameLength) characters"))
        }
        guard !name.contains(where: \.isNewline) else { throw Fault(tr("the name has a line break")) }
        return name
    }
}
