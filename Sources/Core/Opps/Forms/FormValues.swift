import Bus

/// What has been typed or chosen in a form, by the name of each field. A set of check boxes has a list of texts, and
/// any other field has one text.
package struct FormValues: Equatable, ExpressibleByDictionaryLiteral, Payload {
    package private(set) var data: JSONObject

    package init(data: JSONObject) { self.data = data }

    package init(dictionaryLiteral pairs: (String, String)...) {
        data = [:]
        for (name, text) in pairs { self[name] = text }
    }

    init(_ name: String, list: [String]) {
        data = JSONObject([name: list])
    }

    /// Empty if the field has no text.
    subscript(name: String) -> String {
        get { if case .string(let text) = data[name] { text } else { "" } }
        set { data[name] = .string(newValue) }
    }

    /// Nil if the field is empty.
    func written(_ name: String, as write: (String) -> String) -> String? {
        self[name].isEmpty ? nil : write(self[name])
    }

    func list(_ name: String) -> [String] {
        guard case .array(let items) = data[name] else { return [] }
        return items.compactMap { if case .string(let text) = $0 { text } else { nil } }
    }

    /// These values, with those of `defaults` for the fields that have none.
    func over(_ defaults: FormValues) -> FormValues {
        var merged = defaults
        for member in data.members { merged.data[member.key] = member.value }
        return merged
    }

    /// These values, with those of `others` that are not the usual ones.
    package func taking(_ others: FormValues, unlike usual: FormValues) -> FormValues {
        var merged = self
        for member in others.data.members where member.value != usual.data[member.key] {
            merged.data[member.key] = member.value
        }
        return merged
    }

    /// Sets the fields of `FormField.timeOfDay`. Returns false if they cannot show this time.
    mutating func set(_ name: String, to time: TimeOfDay) -> Bool {
        switch time {
        case .sun(let event, let offset):
            self[name + "By"] = event.rawValue
            return offset == .zero
        case .clock(let sinceMidnight):
            self[name + "By"] = "clock"
            self[name] = time == .midnight ? "00:00" : time.description
            return sinceMidnight.seconds % 60 == 0
        }
    }

    /// The time in the fields of `FormField.timeOfDay`, as a WHEN has it.
    func timeOfDay(_ name: String) -> String { self[name + "By"] == "clock" ? self[name] : self[name + "By"] }
}

extension Span {
    /// How many of `unit` it is, for a form's field. Nil unless that is a whole number.
    func count(of unit: Span) -> String? { seconds % unit.seconds == 0 ? String(seconds / unit.seconds) : nil }
}
