import Bus
import Notation

/// An Opp as it syncs. Each option is a field, which holds it as it is written.
extension Opp {
    private static let goalField = "goal"
    private static let repeatLimitField = "repeat limit"

    package var item: JSONObject {
        var item = JSONObject(["name": name, "when": when, Self.goalField: options.goal?.text])
        var unlimited = options
        unlimited.mostRepeats = nil
        for keyword in Options.Keyword.allCases { item[keyword.rawValue] = unlimited.text(of: keyword)?.json }
        item[Self.repeatLimitField] = options.mostRepeats?.json
        return isInFirstRelease ? item : item.silenced
    }

    /// Two devices can each change one of two fields that belong together, so a warning with nothing to warn of and a limit
    /// without its repeat are left out.
    package init(item given: JSONObject, places: Places) throws {
        let item = given.unsilenced
        let goal: String? = try item.optional(Self.goalField)
        let limit: Int? = try item.optional(Self.repeatLimitField)
        var parts: [String] = try [item.required("when")] + [goal].compactMap(\.self)
        for keyword in Options.Keyword.allCases {
            guard var text: String = try item.optional(keyword.rawValue) else { continue }
            if keyword == .warn, goal?.hasPrefix("by ") != true, goal != Goal.repeatingTask.text { continue }
            if keyword == .repeatEvery, let limit { text += " up to \(limit) times" }
            parts.append(text)
        }
        try self.init(name: item.required("name"), rule: parts.joined(separator: "; "), places: places)
    }

    /// Whether a device of the first release, which ignores the options that it does not know, gives no wrong alert for it.
    package var isInFirstRelease: Bool {
        goal == nil && options.firstDay == nil && options.mostRepeats == nil
            && condition.leaves.allSatisfy(\.kind.isInFirstRelease)
    }
}

/// The item of an Opp that the first release would get wrong has a `when` that is never true, and its WHEN in another field.
extension JSONObject {
    private static let neverTrue = JSON.string("on 1970-01-01")
    private static let realWhen = "real when"

    package var isSilenced: Bool { self[Self.realWhen] != nil }

    package var silenced: JSONObject { setting(Self.realWhen, to: self["when"]).setting("when", to: Self.neverTrue) }

    /// A WHEN that was written on a device of the first release takes the place of the hidden one.
    package var unsilenced: JSONObject {
        guard let real = self[Self.realWhen] else { return self }
        return setting("when", to: self["when"] == Self.neverTrue ? real : self["when"]).setting(Self.realWhen, to: nil)
    }
}
