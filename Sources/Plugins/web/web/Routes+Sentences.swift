import Bus
import Client
import Sentences
import Text

/// The quick-add field.
extension Routes {
    /// How `text` is understood, given the `answers` to its choices. With `save` it is added, unless a question is open.
    /// One that was typed offline is read as of that time, and is added once however often it is sent.
    func sentence(_ request: JSONObject) throws -> JSONObject {
        let id = try commandID(in: request)
        guard try !session.engine().hasHandled(id) else { return JSONObject(["is_repeat": true]) }
        let context = try session.sentenceContext(places: session.places(), at: timeOfTap(in: request))
        let sentence = try Sentence(request.required("text"), in: context, answers: request.optional("answers") ?? [])
        var answer = JSONObject([
            "name": sentence.name, "ask": sentence.question?.text,
            "stretches": sentence.stretches.map { JSONObject(["text": $0.text, "is_understood": $0.isUnderstood]) },
        ])
        if case .choice(_, let choices) = sentence.question { answer["choices"] = choices.json }
        if case .place(let name) = sentence.question { answer["place"] = name.json }
        guard let rule = sentence.rule else { return answer }
        let isSaved = request["save"] == true && sentence.question == nil
        let said =
            try isSaved
            ? session.add(rule, preferringName: sentence.name, id: id) : session.tryOut(rule, named: sentence.name)
        return try answer
            + JSONObject([
                "when": rule, "headline": said.headline, "behaviour": said.behaviour, "next": said.next,
                "added": isSaved ? said.opp.name : nil,
                "lacks": lacks(of: said.opp, in: session.engine(), session.config()),
            ])
    }
}
