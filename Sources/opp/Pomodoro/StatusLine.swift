import Bus
import Pomodoro
import Text

/// The timer on one line, for people, scripts and status bars.
struct StatusLine {
    enum Bar: String, Keyword { case waybar, i3blocks, tmux }

    static let placeholders = [
        "state", "title", "activity", "time", "minutes", "remaining", "remaining_s", "elapsed_s", "internal",
        "external",
        "executed", "estimate",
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
        guard let format = format ?? bar.map({ _ in state.phase == .idle ? "" : "{time} {activity}" }) else {
            return sentence
        }
        let text = format.filling { name in
            value(of: name).map {
                if bar == .waybar { return $0.escapedAsMarkup }
                return bar == .tmux ? $0.doublingHashes : $0
            }
        }
        let isWork = state.phase == .focusing
        switch bar {
        case nil: return text
        case .tmux: return text.isEmpty ? "" : "#[fg=\(isWork ? "red" : "green")]\(text)#[default]"
        case .i3blocks: return "\(JSONObject(["full_text": text, "color": isWork ? "#e5484d" : "#30a46c"]).json)"
        case .waybar:
            let share = state.span.map { 100 * state.elapsed(at: now).seconds / max(1, ($0.to - $0.from).seconds) }
            let fields = JSONObject([
                "text": text, "alt": state.phase, "class": state.phase, "percentage": min(100, share ?? 0),
                "tooltip": "\(state.title) \(state.activity ?? "")".printable.trimmed.escapedAsMarkup,
            ])
            return "\(fields.json)"
        }
    }

    private var sentence: String {
        guard state.phase != .idle else { return tr("No Pomodoro is running.") }
        let details = [
            state.activity?.printable, state.executed.map { Activity.progress(executed: $0, estimate: state.estimate) },
            state.phase == .focusing ? state.interruptions.summary : nil,
        ]
        return (["\(state.title) \(state.clock(at: now))"] + details.compactMap { $0 }).joined(separator: " · ")
    }

    private func value(of name: String) -> String? {
        let left = state.remaining(at: now).seconds
        switch name {
        case "title": return state.title
        case "time": return state.clock(at: now)
        case "remaining": return "\((left / 60).padded(to: 2)):\((left % 60).padded(to: 2))"
        case "minutes": return String(state.phase == .focusing ? (left + 59) / 60 : state.elapsed(at: now).seconds / 60)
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
