import Bus
import ICalendar
import Notation
import Opps
import Sentences
import Text
import Zones

/// Makes Opps of other programs' tasks. What it makes does not hang on the time, so two devices make the same.
package struct TaskTranslator {
    package struct Result {
        package let opp: Opp
        package let omissions: [String]
        /// The time of a repeat's instance that has passed, and is not done.
        package let owedSince: Instant?
    }

    /// It leaves room in an Opp for the WHEN.
    private static let longestNote = 6000

    let settings: EngineSettings
    /// The user's places, and after them those that the tasks have needed so far.
    package internal(set) var places: Places
    let now: Instant

    package init(settings: EngineSettings, places: Places, now: Instant) {
        self.settings = settings
        self.places = places
        self.now = now
    }

    package var zone: Zone { settings.zone }

    var sentenceContext: SentenceContext {
        SentenceContext(now: now, settings: settings, places: places, language: "en")
    }

    /// The name that a title gives, before any number that keeps it apart from another.
    package static func name(for title: String) -> String {
        let words = title.split(whereSeparator: \.isWhitespace).joined(separator: " ")
        let limit = String.maximumNameLength - 10
        guard words.unicodeScalars.count > limit else { return words.isEmpty ? "Untitled" : words }
        return String(String.UnicodeScalarView(words.unicodeScalars.prefix(limit - 1))).trimmed + "…"
    }

    /// With `keepsRest`, whatever has no place of its own goes into the note.
    package mutating func translate(_ task: ForeignTask, keepsRest: Bool) throws -> Result {
        var task = task
        var notes = TaskNotes(task.notes)
        let name = Self.name(for: task.title)
        var opp = try Opp(name: name, rule: task.rule ?? rule(of: &task), places: places)
        if let condition = notes.condition, !condition.isEmpty {
            do {
                opp = try adding(condition, to: opp)
            } catch {
                task.omissions.append(
                    tr("The condition in its notes cannot be read: \((error as? Mistake)?.message ?? "\(error)")."))
                notes.keep("when: " + condition)
            }
        }
        let rest = (name.hasSuffix("…") ? [task.title] : []) + task.extras
        let lines = ([notes.text] + (keepsRest ? rest : [])).flatMap(\.lines).map(\.trimmed).filter { !$0.isEmpty }
        let note = lines.map { $0.split(whereSeparator: \.isNewline).joined(separator: " ") }.joined(separator: " · ")
        if note.count > Self.longestNote {
            task.omissions.append(tr("Its notes are cut after \(Self.longestNote) characters."))
        }
        var options = opp.options
        options.note = options.note ?? (note.isEmpty ? nil : note.shortened(to: Self.longestNote))
        options.list = options.list ?? task.list.map(Self.name(for:))
        options.priority = options.priority ?? task.priority
        options.length = options.length ?? task.length
        opp.options = options
        let instance = opp.goal == .repeatingTask && task.hasOpenInstance ? task.repeating?.time.instant(in: zone) : nil
        let first = instance.map { time in
            if case .day = task.repeating?.time { time + settings.routine.usualTime } else { time }
        }
        return Result(opp: opp, omissions: task.omissions, owedSince: first.flatMap { $0 < now ? $0 : nil })
    }

    private mutating func rule(of task: inout ForeignTask) -> String {
        let arrivals = task.placeAlarms.compactMap { condition(for: $0, noting: &task.omissions) }
        if let repeating = task.repeating {
            if let rule = rule(of: repeating, in: &task, at: arrivals) { return rule }
            task.omit(repeat: repeating.rule)
            task.extras.append("RRULE:" + repeating.rule)
            task.due = task.due ?? repeating.time
        }
        let moments =
            task.alarms.prefix(20).map { "on \(zone.day(of: $0)) and at \(clock(at: $0).clockText)" } + arrivals
        var parts = [moments.isEmpty ? "anytime" : moments.joined(separator: " or ")]
        switch task.due {
        case .day(let day): parts.append("by \(day)")
        case .exact(let time): parts.append("by \(zone.day(of: time)) \(clock(at: time).clockText)")
        case nil: parts.append("until done")
        }
        // An alarm ahead of the start must still ring.
        let first = ([task.start?.day(in: zone)] + task.alarms.map(zone.day(of:))).compactMap(\.self).min()
        if let first, task.start != nil, task.start != task.due, first <= (task.due?.day(in: zone) ?? first) {
            parts.append("from \(first)")
        }
        return parts.joined(separator: "; ")
    }

    /// The time of day, in whole minutes.
    func clock(at time: Instant) -> Span { .minutes((zone.clock(at: time) - zone.day(of: time).startSeconds) / 60) }

    /// A condition takes the place of a task's alarms. A repeating task keeps its days, unless the condition has a moment.
    private func adding(_ condition: String, to plain: Opp) throws -> Opp {
        let given = try opp(of: condition, named: plain.name)
        var when = given.isAnytime ? plain.when : given.when
        if plain.goal == .repeatingTask, !given.isAnytime, !given.containsMoment {
            let days = plain.conjunctTexts.compactMap { text -> String? in
                if text.hasPrefix("at ") { return (plain.calendarRule?.time).map { "after \($0.clockText)" } }
                return text.hasPrefix("(at ") ? nil : text
            }
            when = (days.filter { !given.conjunctTexts.contains($0) } + given.conjunctTexts).joined(separator: " and ")
        }
        var options = given.options
        options.goal = options.goal ?? plain.options.goal
        options.firstDay = options.firstDay ?? plain.options.firstDay
        return try Opp(name: plain.name, rule: ([when] + options.texts).joined(separator: "; "), places: places)
    }

    /// On a phone, one is as likely to write "it is dry" as "dry".
    private func opp(of condition: String, named name: String) throws -> Opp {
        do {
            if let whole = try? Opp(name: name, rule: condition, places: places) { return whole }
            // A warning is not valid alone, and the task's own fields give the deadline or the repeat that it needs.
            let lacksGoal = condition.contains("; warn ") && !condition.contains("; by ")
            var opp = try Opp(name: name, rule: condition + (lacksGoal ? "; by 9999-01-01" : ""), places: places)
            opp.options.goal = nil
            return opp
        } catch {
            let sentences = ["when ", "när "].lazy.compactMap { try? Sentence($0 + condition, in: sentenceContext) }
            guard let rule = sentences.first(where: { $0.title.isEmpty && $0.question == nil })?.rule else {
                throw error
            }
            return try Opp(name: name, rule: String(rule.prefix { $0 != ";" }), places: places)
        }
    }
}
