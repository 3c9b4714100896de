import Bus
import Daemon
import EventLoop
import Linux

/// Follows the other bridges, and asks each for the lines that did not come.
final class Intake {
    private static let patience = Duration.seconds(2)

    private let path: String
    private let loop: EventLoop
    private let ask: (JSONObject) -> Void
    private let deliver: (Line) -> Void
    private var inboxes: [String: Inbox] = [:]
    private lazy var timeout = Timer(on: loop) { [unowned self] in giveUpWaiting() }
    /// A line that comes twice does no harm, so the positions need not be written often.
    private lazy var saving = Timer(on: loop) { [unowned self] in save() }

    init(path: String, on loop: EventLoop, ask: @escaping (JSONObject) -> Void, deliver: @escaping (Line) -> Void) {
        self.path = path
        self.loop = loop
        self.ask = ask
        self.deliver = deliver
        for position in Files.cached([Serial].self, at: path, limit: 1 << 20) ?? [] {
            inboxes[position.sender] = Inbox(after: position)
        }
    }

    func take(_ line: Line, _ serial: Serial, isRetained: Bool) {
        // What the broker has stored may be from long ago, and says nothing of what has been missed.
        let isHistory = isRetained && inboxes[serial.sender].map { serial.run < $0.position.run } ?? true
        guard !isHistory, follow(serial, isNews: true), serial.number > (inboxes[serial.sender]?.position.number ?? 0)
        else {
            if !Topic.isEvent(line.topic) { deliver(line) }
            return
        }
        hand(inboxes[serial.sender]?.take(line, number: serial.number), from: serial.sender)
    }

    /// A sender has connected, or we have.
    func greet(_ latest: Serial) {
        guard follow(latest, isNews: false) else { return }
        inboxes[latest.sender]?.expect(upTo: latest.number)
        question(latest.sender)
    }

    func take(answer: JSONObject) {
        guard let latest: Serial = try? answer.required("serial"), inboxes[latest.sender]?.position.run == latest.run
        else { return }
        inboxes[latest.sender]?.expect(upTo: latest.number)
        guard answer["id"] == inboxes[latest.sender]?.question?.id.json else { return }
        hand(inboxes[latest.sender]?.conclude(oldest: (try? answer.required("oldest")) ?? 0), from: latest.sender)
    }

    /// With no broker, silence does not mean that the sender is gone.
    func pause() { timeout.cancel() }

    func resume() {
        for (sender, inbox) in inboxes where inbox.question != nil { question(sender) }
    }

    func save() {
        guard !inboxes.isEmpty else { return }
        do { try Files.save(inboxes.values.map(\.position), at: path) } catch {
            Console.log("\(error)")
        }
    }

    /// One that has started again is followed from its first line, and a stranger from where it is.
    private func follow(_ serial: Serial, isNews: Bool) -> Bool {
        let old = inboxes[serial.sender]
        guard old != nil || inboxes.count < 100 else { return false }
        if old?.position.run != serial.run {
            inboxes[serial.sender] = Inbox(
                after: Serial(
                    sender: serial.sender, run: serial.run, number: old == nil ? serial.number - (isNews ? 1 : 0) : 0))
            save()
        }
        return true
    }

    private func hand(_ lines: [Line]?, from sender: String) {
        for line in lines ?? [] { deliver(line) }
        if lines?.isEmpty == false, !saving.isSet { saving.set(after: .seconds(60)) }
        if let inbox = inboxes[sender], inbox.isBehind, inbox.question == nil { question(sender) }
    }

    private func question(_ sender: String) {
        guard var serial = inboxes[sender]?.position, let question = inboxes[sender]?.ask() else { return }
        serial.number = question.from
        ask(JSONObject(["id": question.id, "serial": serial]))
        timeout.set(after: Self.patience)
    }

    private func giveUpWaiting() {
        for (sender, inbox) in inboxes where inbox.question != nil { hand(inboxes[sender]?.timeOut(), from: sender) }
    }
}
