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

extension String {
    /// This name, or else the first of "NAME (2)", "NAME (3)"… that is free. With a `separator`, they are "NAME-2" and so on.
    package func numbered(_ separator: String? = nil, isTaken: (String) -> Bool) -> String {
        var name = self
        var number = 1
        while isTaken(name) {
            number += 1
            name =
                separator.map { "\(self)\($0)\(number)" } ?? "\(shortened(to: Self.maximumNameLength - 10)) (\(number))"
        }
        return name
    }
}
