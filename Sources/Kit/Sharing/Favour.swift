import Bus

/// A friend has done one of the user's shared things. The server keeps it until one of the user's devices has counted it.
package struct Favour: Sendable, Equatable, Payload {
    package let id: String
    package let opp: Share.Entry
    package let at: Instant

    package init(id: String, opp: Share.Entry, at: Instant) {
        self.id = id
        self.opp = opp
        self.at = at
    }

    package init(data: JSONObject) throws {
        let opp = try Share.Entry(name: data.required("opp"), id: data.optional("opp_id"))
        try self.init(id: data.required("id"), opp: opp, at: data.required("at"))
    }

    package var data: JSONObject { JSONObject(["id": id, "opp": opp.name, "opp_id": opp.id, "at": at]) }
}
