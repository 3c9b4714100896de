import Bus
import Linux
import Notation
import Opps
import Sentences
import Settings
import Store
import Text

/// How an Opp that a sentence has made is said back.
package struct SaidBack {
    package let opp: Opp
    package let headline: String
    package let behaviour: [String]
    /// Its next few times, or what is known of them.
    package let next: [String]

    package init(_ tracker: Tracker, in engine: Engine) {
        let zone = engine.settings.zone
        let now = engine.now ?? .never
        let paraphrase = Paraphrase(places: engine.places, units: engine.settings.units)
        let summary = OppSummary(tracker, in: engine)
        opp = tracker.opp
        headline = paraphrase.headline(of: opp, on: zone.day(of: now))
        behaviour = paraphrase.behaviour(of: opp) + [engine.deadlineWords(of: tracker)].compactMap(\.self)
        if opp.isPlanned {
            next = summary.slots.prefix(3).map { $0.times(seenFrom: now, in: zone) }
        } else if let coming = summary.coming, !coming.windows.isEmpty, !opp.neverAsks, !opp.needsTravel {
            next = coming.windows.prefix(3).map { coming.words(for: $0, in: zone) }
        } else {
            next = opp.needsTravel ? [] : [summary.nextWords].compactMap(\.self)
        }
    }
}

extension Session {
    package func sentenceContext(places: Places, at time: Instant? = nil) -> SentenceContext {
        SentenceContext(
            now: time ?? Timestamp.now.instant, settings: settings, places: places, language: Catalogue.userLanguage,
            locale: ["LC_ALL", "LC_TIME", "LANG"].lazy.compactMap(Environment.value).first)
    }

    /// Adds an Opp under that name, or with a number after it if the name is taken. `id` is that of the command.
    package func add(_ rule: String, preferringName wanted: String, id: String? = nil) throws -> SaidBack {
        let taken = try Set(LedgerReader(at: paths.database).takenNames().map(\.folded))
        let name = wanted.numbered { taken.contains($0.folded) }
        var line = Command.edit(.add(name: name, rule: rule)).line
        line.id = id
        try send(line)
        let after = try self.engine(foreseeing: { [try $0.tracker(named: name).opp] })
        return try SaidBack(after.tracker(named: name), in: after)
    }

    /// Adds what a sentence says, where no question can be asked back. `name` is for one that gives only a time.
    package func addReminder(_ words: String, otherwiseNamed name: String) throws -> SaidBack {
        let context = try sentenceContext(places: places())
        var sentence = try Sentence(words, in: context)
        if sentence.title.isEmpty { sentence = try Sentence("\(name) \(words)", in: context) }
        guard let rule = sentence.rule, sentence.question == nil else {
            throw Fault(sentence.question?.text ?? tr("When do you want to be reminded?"))
        }
        return try add(rule, preferringName: sentence.name)
    }

    /// How it would be, were it added.
    package func tryOut(_ rule: String, named name: String) throws -> SaidBack {
        var engine = try engine()
        let tracker = try engine.tryOut(Opp(name: name, rule: rule, places: engine.places))
        return SaidBack(tracker, in: engine)
    }

    /// The mistake, with the WHEN that its text gives if that is read as a sentence.
    package func offeringSentence(for mistake: Mistake) -> Mistake {
        let rule = mistake.file == nil ? mistake.text[...] : mistake.text.drop { $0 != ":" }.dropFirst()
        let context = sentenceContext(places: (try? places()) ?? [])
        guard let sentence = try? Sentence(String(rule.prefix { $0 != ";" }), in: context), sentence.title.isEmpty
        else { return mistake }
        var mistake = mistake
        mistake.reading = sentence.rule
        return mistake
    }

    /// Only the mistakes that are shown get a reading.
    package func offeringSentences(for mistakes: Mistakes) -> Mistakes {
        Mistakes(
            all: mistakes.all.prefix(Mistakes.mostShown).map(offeringSentence)
                + mistakes.all.dropFirst(Mistakes.mostShown))
    }
}
