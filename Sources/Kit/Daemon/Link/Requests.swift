import Bus
import EventLoop

/// Sends commands, and repeats each until its reply comes. Its owner subscribes to `reply/#` and passes events on.
package final class Requests {
    private let link: any Link
    private let loop: EventLoop
    private var waiting: [Line] = []
    private var backoff = Backoff(from: .seconds(1), to: .seconds(60))
    private lazy var timer = Timer(on: loop) { [unowned self] in repeatAll() }

    package init(over link: any Link, on loop: EventLoop) {
        self.link = link
        self.loop = loop
    }

    package func send(_ command: Line) {
        var line = command
        line.id = Line.newID()
        waiting.append(line)
        backoff.reset()
        repeatAll()
    }

    package func handle(_ event: LinkEvent) {
        switch event {
        case .synced:
            repeatAll()
        case .line(let line):
            // An evaluator that has just started has missed what was sent before.
            if line.topic == Topic.evaluatorStatus { return repeatAll() }
            guard let id = Topic.name(in: line.topic, after: Topic.replyPrefix) else { return }
            waiting.removeAll { $0.id == id }
            if waiting.isEmpty { timer.cancel() }
        case .lost:
            break
        }
    }

    private func repeatAll() {
        for line in waiting { link.publish(line) }
        if !waiting.isEmpty { timer.set(after: backoff.next()) }
    }
}
