import Text

package enum NameRefusal: String, RefusalCode {
    case empty = "name-empty"
    case tooLong = "name-too-long"
    case lineBreak = "name-has-line-break"

    package func words(_ arguments: RefusalArguments) -> String {
        switch self {
        case .empty: tr("the name is empty")
        case .tooLong: tr("the name is longer than \(String.maximumNameLength) characters")
        case .lineBreak: tr("the name has a line break")
        }
    }
}

extension String {
    package static let maximumNameLength = 200

    /// The name of an Opp, a place or an activity, without the spaces around it.
    package func checkedAsName() throws(Fault) -> String {
        let name = trimmed
        guard !name.isEmpty else { throw NameRefusal.empty.fault() }
        guard name.unicodeScalars.count <= Self.maximumNameLength else {
            throw NameRefusal.tooLong.fault()
        }
        guard !name.hasLineBreak else { throw NameRefusal.lineBreak.fault() }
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
