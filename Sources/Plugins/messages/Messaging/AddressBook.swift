import Bus
import Daemon
import Linux
import Settings
import Text

/// A folder of vCards, and the folders in it.
package struct AddressBook {
    let folder: String
    let plan: NumberPlan
    package let contacts: [Contact]

    /// KDE Connect keeps a copy of the contacts of the `phone` with that id. Those are read too, and never changed.
    package init(config: Config, plan: NumberPlan, phone: String? = nil) throws {
        let folder = try config.value(.contacts)
        func files(in folder: String, depth: Int) -> [String] {
            ((try? Files.names(in: folder)) ?? []).map { "\(folder)/\($0)" }.flatMap {
                if $0.lowercased().hasSuffix(".vcf") { return [$0] }
                return depth > 0 ? files(in: $0, depth: depth - 1) : []
            }
        }
        self.folder = folder
        self.plan = plan
        var found: [Contact] = []
        let dataHome = Environment.value("XDG_DATA_HOME") ?? Environment.absolute("~/.local/share")
        let copies = phone.map { files(in: "\(dataHome)/kpeoplevcard/kdeconnect-\($0)", depth: 0) } ?? []
        for path in files(in: folder, depth: 2) + copies {
            Console.loggingFailure("a contact is left out") {
                try found += Contact.all(in: Files.bytes(at: path, limit: 64 << 20), at: path, plan: plan)
            }
        }
        contacts = found.sorted { $0.name.folded < $1.name.folded }
    }

    package func contact(with number: String) -> Contact? {
        contacts.first { $0.phones.contains { $0.number == number } }
    }

    package func name(of number: String) -> String { contact(with: number)?.name ?? number }

    /// With the number too, where the contact has several.
    package func fullName(of number: String) -> String {
        guard let contact = contact(with: number) else { return number }
        return contact.textNumbers.count > 1 ? "\(contact.name) (\(number))" : contact.name
    }

    /// A number, or enough of a name to leave no doubt.
    package func number(for text: String) throws -> String {
        guard text.contains(where: \.isLetter) else { return try plan.recipient(text) }
        let alike = contacts.filter { !$0.textNumbers.isEmpty && $0.name.folded.contains(text.trimmed.folded) }
        let exact = alike.filter { $0.name.folded == text.trimmed.folded }
        let found = exact.isEmpty ? alike : exact
        // The same person is often there twice, from two accounts.
        let numbers = Set(found.map { $0.textNumbers[0].number })
        let isNamesake = Set(found.map(\.name)).count < found.count
        let names = found.prefix(5).map { isNamesake ? "\($0.name) (\($0.textNumbers[0].number))" : $0.name }
        guard numbers.count == 1 else {
            throw Fault(
                found.isEmpty
                    ? tr("no contact with a number is called \"\(text)\"")
                    : tr("\"\(text)\" could be \(names.listed(tr("or")))"))
        }
        return try plan.recipient(found[0].textNumbers[0].number)
    }
}
