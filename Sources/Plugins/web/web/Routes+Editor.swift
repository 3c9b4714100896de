import Bus
import Client
import Notation
import Opps
import Settings
import Text

/// The editor of an Opp. The browser only draws the forms that it is given here, and never reads or writes a WHEN.
extension Routes {
    /// What the editor starts from: the pickers that can be added, and the Opp with this name, if there is one, or
    /// else the rule of an example.
    func editor(for name: String?, example: String?) throws -> JSONObject {
        let engine = try session.engine()
        let offered = example.flatMap { try? Opp(name: "?", rule: $0, places: engine.places) }
        let opp = engine.trackers.first { $0.opp.name == name }?.opp ?? offered
        let pickers = try whenForm(in: engine).pickers.map {
            JSONObject(["kind": $0.id, "title": $0.title, "is_common": $0.isCommon])
        }
        return try JSONObject([
            "pickers": pickers, "when": opp?.when, "is_disabled": opp?.options.isDisabled ?? false,
            "has_options": opp?.options.texts.contains { $0 != "disabled" } ?? false,
            "options": optionsForm(OptionsForm.values(of: opp?.options ?? Options()), in: engine).data,
        ])
    }

    /// How a WHEN that is being written is understood, or where it is wrong. It comes as the text `when` or as the forms
    /// `parts`, and the answer has both.
    func preview(_ request: JSONObject) throws -> JSONObject {
        let engine = try session.engine()
        let form = try whenForm(in: engine)
        let given = try request.optional("parts", as: [JSONObject].self)?.map(form.part)
        let when = try given.map(WhenForm.when) ?? request.required("when")
        // Options that are typed after the WHEN move into the form, where a change to a card cannot drop them.
        let typed = (try? Opp(name: "?", rule: when, places: engine.places)).flatMap {
            $0.options == Options() ? nil : $0
        }
        var values: FormValues = try request.optional("options") ?? [:]
        if let typed {
            values = values.taking(OptionsForm.values(of: typed.options), unlike: OptionsForm.values(of: Options()))
        }
        let options = try optionsForm(values, in: engine)
        let rule = ([typed?.when ?? when] + options.texts).joined(separator: "; ")
        func answer(_ parts: [WhenForm.Part]) -> JSONObject {
            JSONObject([
                "when": when, "rule": rule, "parts": parts.map(\.data), "options": options.data,
                "bare_when": typed?.when,
            ])
        }
        guard !when.trimmed.isEmpty else { return answer(given ?? []) }
        do {
            let opp = try Opp(name: "?", rule: rule, places: engine.places)
            return try answer(given ?? form.parts(of: opp.condition)) + prospects(of: opp)
        } catch let mistake as Mistake {
            return answer(given ?? []) + JSONObject(["mistake": session.offeringSentence(for: mistake).data])
        }
    }

    private func prospects(of opp: Opp) throws -> JSONObject {
        var engine = try session.engine(foreseeing: { _ in [opp] })
        let tracker = engine.tryOut(opp)
        let paraphrase = Paraphrase(places: engine.places, units: engine.settings.units)
        return try JSONObject([
            "understood": paraphrase.conditions(of: opp),
            "behaviour": paraphrase.behaviour(of: opp) + [engine.deadlineWords(of: tracker)].compactMap(\.self),
            "windows": windows(of: tracker, in: engine), "is_past": engine.isExpired(opp),
            "warnings": (session.warnings(about: opp, in: engine) + engine.suggestions(about: opp)).compactMap(
                \.withoutTerminalAdvice),
            "lacks": lacks(of: opp, in: engine, session.config()),
            "credit": engine.credit(for: [opp]),
        ])
    }

    private func optionsForm(_ values: FormValues, in engine: Engine) throws -> OptionsForm {
        let channels = try usableChannels().map { ($0.name, $0.title) }
        return OptionsForm(values, channels: channels, today: engine.settings.zone.day(of: session.now))
    }

    private func whenForm(in engine: Engine) throws -> WhenForm {
        try WhenForm(PickerContext(engine, at: session.now, readings: session.config().offeredReadings))
    }
}

extension Mistake {
    fileprivate var data: JSONObject {
        JSONObject([
            "message": message, "suggestion": suggestion, "before": String(text.prefix(column - 1)),
            "after": String(text.dropFirst(column - 1)), "reading": reading,
        ])
    }
}
