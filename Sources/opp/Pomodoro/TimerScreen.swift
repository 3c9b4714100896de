import Bus
import Client
import Daemon
import EventLoop
import Glibc
import Opps
import Pomodoro
import Text

/// `opp pomodoro watch`.
final class TimerScreen {
    /// Each figure is five rows of three dots.
    private static let figures: [Character: String] = [
        "0": "111101101101111", "1": "010110010010111", "2": "111001111100111", "3": "111001111001111",
        "4": "101101111001001", "5": "111100111001111", "6": "111100111101111", "7": "111001001001001",
        "8": "111101111101111", "9": "111101111001111", ":": "000010000010000",
    ]

    private let session: Session
    private let loop: EventLoop
    private let screen: FullScreen
    private var feed: TimerFeed?
    private var state: TimerState
    private var notice = ""
    /// The interruption whose activity is being typed.
    private var entry: (kind: Interruption.Kind, bytes: [UInt8])?
    private var isAskingToAbort = false
    private let allowsPause: Bool

    init(_ session: Session) throws {
        self.session = session
        state = try session.engine().timerState
        allowsPause = session.settings.rhythm.allowsPause
        loop = try EventLoop()
        screen = try FullScreen()
    }

    func run() throws {
        try loop.stopOnTermination()
        try loop.onSignal(SIGWINCH) { [unowned self] in try draw() }
        feed = try TimerFeed(session, on: loop) { [unowned self] new in
            let wasSilent = state.phase == .resting || state.heldUntil != nil
            let isBreakOver = new.phase == .overdue && new.heldUntil == nil && wasSilent
            if isBreakOver || (state.phase == .focusing && new.phase == .resting) {
                try screen.ring()
                notice = new.phase == .resting ? new.activity.map { tr("Is \"\($0)\" finished?") } ?? "" : ""
            }
            state = new
            try draw()
        }
        let keys = try Watch(.standardInput, for: .readable, on: loop) { [unowned self] _ in
            guard let bytes = try? Descriptor.standardInput.read(named: "the terminal") else { return loop.stop() }
            // An arrow or function key is an escape sequence, whose letters are no commands.
            let isSequence = bytes.first == 0x1B && bytes.count > 1
            for byte in bytes where !isSequence {
                do { try press(byte) } catch { notice = "\(error)" }
            }
            try feed?.reload()
        }
        try withExtendedLifetime(keys, loop.run)
    }

    private func press(_ byte: UInt8) throws {
        if byte == 3 { return loop.stop() }
        if entry != nil { return try type(byte) }
        session.forget()
        let key = Unicode.Scalar(byte)
        let wasAsking = isAskingToAbort
        notice = ""
        isAskingToAbort = false
        switch key {
        case "q", "\u{4}": loop.stop()
        case "y" where state.sleptSince != nil, "n" where state.sleptSince != nil:
            try session.send(.pomodoroState(.count(key == "y")))
            notice = key == "y" ? tr("It is counted.") : tr("It does not count.")
        case "s" where state.sleptSince != nil: notice = tr("Say first whether it counts.")
        case "s": notice = try session.startNextPomodoro() ?? ""
        case "p": try session.send(.pomodoroState(state.phase == .paused ? .resume : .pause))
        case "i", "e":
            try session.send(
                .pomodoroState(.interrupt(key == "i" ? .internal : .external, adding: nil, to: .unplanned)))
        case "I", "E": if state.isWork { entry = (key == "I" ? .internal : .external, []) }
        case "a" where state.isWork && !wasAsking:
            notice = tr("Press a again to give up this Pomodoro.")
            isAskingToAbort = true
        case "a": try session.send(.pomodoroState(.abort))
        case "d":
            guard let name = try session.engine().pomodoroState.current?.name else { return }
            try session.send(.pomodoroState(.finish(name: name)))
            notice = tr("\"\(name)\" is done.")
        default: break
        }
    }

    private func type(_ byte: UInt8) throws {
        guard let (kind, bytes) = entry else { return }
        let text = String(decoding: bytes, as: UTF8.self)
        switch byte {
        case 0x1B: entry = nil
        case 0x7F, 8: entry?.bytes = Array(text.dropLast().utf8)
        case 10, 13:
            entry = nil
            try session.send(
                .pomodoroState(.interrupt(kind, adding: text.trimmed.isEmpty ? nil : text, to: .unplanned)))
        default: if byte >= 0x20 { entry?.bytes.append(byte) }
        }
    }

    private func draw() throws {
        let colour: Style =
            switch state.phase {
            case .idle: .dim
            case .focusing: .red
            case .resting: .green
            case .paused, .overdue: .yellow
            }
        let facts = [
            state.executed.map { Activity.progress(executed: $0, estimate: state.estimate) },
            state.isWork ? state.interruptions.summary : nil,
        ]
        let prompt = entry.map { tr("For Unplanned: \(String(decoding: $0.bytes, as: UTF8.self))_") }
        try screen.show(
            [.init(title, state.sleptSince == nil ? colour : .yellow), ""]
                + large(state.clock(at: Timestamp.now.instant)).map { .init($0, colour) }
                + ["", .init(state.activity ?? "", .bold), .init(facts.compactMap { $0 }.joined(separator: " · "))]
                + [.init(state.dayWords), .init(prompt ?? notice, .yellow)] + keys.map { .init($0, .dim) })
    }

    /// The question that a sleep has raised takes the place of the title.
    private var title: String {
        guard let start = state.sleptSince else { return state.title }
        return tr("The machine slept through the one from \(session.settings.zone.time(start)). Does it count?")
    }

    private var keys: [String] {
        guard state.sleptSince == nil else { return [tr("y it counts · n it does not · q quit")] }
        switch state.phase {
        case .idle: return [tr("s start · q quit")]
        case .resting, .overdue: return [tr("s start the next · d done · a end the break · q quit")]
        case .paused: return [tr("p go on · a abort · q quit")]
        case .focusing:
            let last = allowsPause ? tr("p pause · d done · a abort · q quit") : tr("d done · a abort · q quit")
            return [tr("i internal · e external · I, E also add an activity"), last]
        }
    }

    /// As large as the terminal has room for.
    private func large(_ clock: String) -> [String] {
        let scale = min((screen.size.columns - 2) / (clock.count * 8), (screen.size.rows - 10) / 5)
        guard scale > 0 else { return [clock] }
        return (0..<5 * scale).map { row in
            let dots = clock.map { String(Self.figures[$0, default: ""].dropFirst(row / scale * 3).prefix(3)) }
            return dots.joined(separator: "0").map { String(repeating: $0 == "1" ? "█" : " ", count: 2 * scale) }
                .joined()
        }
    }
}
