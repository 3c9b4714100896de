import Bus
import Text

/// A friend, by the name that the user has given them.
package struct Friend: Sendable, Equatable, Payload {
    package let name: String
    /// Nil while they have only been invited.
    package var share: Share?
    package let presence: Presence?
    /// It stands for this friendship alone, so one that is made again has another.
    package var id: String?
    /// It grows with each change of the share.
    package var version: Int?
    /// What they have done for the user, and no device has counted yet.
    package var favours: [Favour] = []

    package init(name: String, share: Share?, presence: Presence?) {
        self.name = name
        self.share = share
        self.presence = presence
    }
    package init(data: JSONObject) throws {
        try self.init(
            name: Self.checked(name: data.required("name")), share: data.optional("share"),
            presence: data.optional("presence"))
        id = try data.optional("id")
        version = try data.optional("version")
        favours = try data.optional("favours") ?? []
    }
    package var data: JSONObject {
        JSONObject([
            "name": name, "share": share, "presence": presence, "id": id, "version": version,
            "favours": favours.isEmpty ? nil : favours,
        ])
    }

    package static func checked(name: String) throws -> String {
        guard (1...40).contains(name.unicodeScalars.count), name.allSatisfy(\.isNameCharacter) else {
            throw name.json.isNot(tr("one word of letters, digits, - and _"))
        }
        return name.lowercased()
    }
}
