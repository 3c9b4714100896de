import Bus
import Pomodoro
import Text

/// The timer on one line, for people, scripts and status bars.
struct StatusLine {
    enum Bar: String, Keyword { case waybar, i3blocks, tmux }

    static let placeholders = [
        "state", "title", "activity", "time", "minutes", "remaining", "remaining_s", "elapsed_s", "internal",
        "external",
        "executed", "estimate", "today", "planned", "in_set", "tally", "icon",
    ]

    private let state: TimerState
    private let now: Instant

    init(_ state: TimerState, at now: Instant) {
        self.state = state
        self.now = now
    }

    static func checked(format: String) throws -> String {
        try format.filling { name in
            guard !placeholders.contains(name), name.allSatisfy({ $0.isLetter || $0 == "_" }) else { return nil }
            throw Fault(tr("there is no placeholder {\(name)}\(name.hint(among: placeholders))"))
        }
    }

    var data: JSONObject {
        state.data + JSONObject(["remaining_s": state.remaining(at: now), "elapsed_s": state.elapsed(at: now)])
    }

    /// A bar gets the user's format as it is, and the values escaped, so that a name is never markup.
    func text(format: String?, for bar: Bar?) -> String {
        guard let format = format ?? bar.map({ _ in state.phase == .idle ? "" : "{icon} {time} {activity} · {tally}" })
        else {
            return sentence
        }
        let text = format.filling { name in
            value(of: name).map {
                if bar == .waybar { return $0.escapedAsMarkup }
                return bar == .tmux ? $0.doublingHashes : $0
            }
        }
        let colour: (name: String, code: String) =
            switch state.phase {
            case .focusing: ("red", "#e5484d")
            case .paused, .overdue: ("yellow", "#f5a524")
            case .idle, .resting: ("green", "#30a46c")
            }
        switch bar {
        case nil: return text
        case .tmux: return text.isEmpty ? "" : "#[fg=\(colour.name)]\(text)#[default]"
        case .i3blocks: return "\(JSONObject(["full_text": text, "color": colour.code]).json)"
        case .waybar:
            let share = state.span.map { 100 * state.elapsed(at: now).seconds / max(1, ($0.to - $0.from).seconds) }
            let fields = JSONObject([
                "text": text, "alt": state.phase, "class": state.phase, "percentage": min(100, share ?? 0),
                "tooltip": "\(state.title) \(state.activity ?? "")".printable.trimmed.escapedAsMarkup + "\n"
                    + state.dayWords,
            ])
            return "\(fields.json)"
        }
    }

    private var sentence: String {
        guard state.phase != .idle else {
            let isDayBegun = state.today > 0 || state.planned != nil
            return tr("No Pomodoro is running.") + (isDayBegun ? " \(state.dayWords)." : "")
        }
        let details = [
            state.activity?.printable, state.executed.map { Activity.progress(executed: $0, estimate: state.estimate) },
            state.isWork ? state.interruptions.summary : nil, state.dayWords,
        ]
        return (["\(state.title) \(state.clock(at: now))"] + details.compactMap { $0 }).joined(separator: " · ")
    }

    /// It tells the phases apart where a bar has no colour.
    private var icon: String {
        switch state.phase {
        case .idle: ""
        case .focusing: "🍅"
        case .paused: "⏸"
        case .resting: "☕"
        case .overdue: "⏰"
        }
    }

    private func value(of name: String) -> String? {
        let left = state.remaining(at: now).seconds
        switch name {
        case "title": return state.title
        case "tally": return state.tally
        case "icon": return icon
        case "time": return state.clock(at: now)
        case "remaining": return "\((left / 60).padded(to: 2)):\((left % 60).padded(to: 2))"
        case "minutes": return String(state.isWork ? (left + 59) / 60 : state.elapsed(at: now).seconds / 60)
        case _ where !Self.placeholders.contains(name): return nil
        default:
            if case .string(let text) = data[name] { return text.printable }
            return data[name].flatMap { $0 == .null ? nil : $0.description } ?? ""
        }
    }
}

extension String {
    fileprivate var doublingHashes: String { unicodeScalars.map { $0 == "#" ? "##" : String($0) }.joined() }
}
