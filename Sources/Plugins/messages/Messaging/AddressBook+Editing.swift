import Bus
import Linux
import Text

/// Changes to the user's own cards. Every byte that a change is not about stays as it is.
extension AddressBook {
    /// It goes beside the others, where a sync program will find it.
    package func create(named name: String, with addresses: [String]) throws {
        let id = Line.newID() + Line.newID()
        let escaped = try Self.escaped(name)
        let head = ["BEGIN:VCARD", "VERSION:3.0", "UID:\(id)", "FN:\(escaped)", "N:;\(escaped);;;"]
        let lines = try head + addresses.map(property) + ["END:VCARD", ""]
        let home = contacts.first(where: isOwn)?.path.parentPath ?? folder
        try Files.replace("\(home)/\(id).vcf", with: lines.joined(separator: "\r\n"))
    }

    /// Gives a contact that name, and just those numbers and mail addresses.
    package func change(_ id: String, name: String, addresses: [String]) throws {
        guard let contact = contacts.first(where: { $0.id == id }) else { throw Fault(tr("that contact is gone")) }
        guard isOwn(contact) else { throw Fault(tr("that contact is your phone's, so change it there")) }
        var bytes = try Files.bytes(at: contact.path, limit: 64 << 20).narrowed
        let all = CardProperty.all(in: bytes)
        let start = all.indices.filter { all[$0].key == "BEGIN" }.dropFirst(contact.index).first ?? all.endIndex
        guard let end = all[start...].firstIndex(where: { $0.key == "END" }) else {
            throw Fault(tr("\(contact.path) is cut short"))
        }
        let wanted = addresses.map { $0.contains("@") ? $0 : plan.canonical($0) }
        let known = contact.phones.map(\.number) + contact.emails
        var added = try zip(addresses, wanted).filter { !known.contains($1) }.map { try property(for: $0.0) }
        let isRenamed = name.trimmed != contact.name
        if isRenamed { try added.insert("FN:" + Self.escaped(name), at: 0) }
        let removed = all[start..<end].filter { property in
            switch property.key {
            case "FN": isRenamed
            case "TEL": !(wanted + [""]).contains(property.number(by: plan))
            case "EMAIL": !wanted.contains(property.value)
            default: false
            }
        }
        let place = all[end].range.lowerBound
        let lineEnd: [UInt8] = bytes[..<place].suffix(2) == [13, 10] ? [13, 10] : [bytes[place - 1]]
        bytes.insert(contentsOf: added.flatMap { Array($0.utf8) + lineEnd }, at: place)
        for property in removed.reversed() { bytes.removeSubrange(property.range) }
        try Files.replace(contact.path, with: bytes)
    }

    private func isOwn(_ contact: Contact) -> Bool { contact.path.hasPrefix(folder + "/") }

    private static func escaped(_ name: String) throws -> String {
        try name.checkedAsName().printable.map { "\\,;".contains($0) ? "\\\($0)" : "\($0)" }.joined()
    }

    private func property(for address: String) throws -> String {
        try address.isMailAddress ? "EMAIL:" + address : "TEL;TYPE=CELL:" + plan.recipient(address)
    }
}
