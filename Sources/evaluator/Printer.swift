import Bus
import Daemon
import Opps
import Store

enum Emitted: String, Keyword { case alert, demand, reply }

/// Prints the effects that `--emit` asks for.
struct Printer {
    let kinds: [Emitted]

    init(_ arguments: Arguments) throws {
        kinds =
            try arguments.value("--emit") { try $0.split(separator: ",").map { try Emitted(typed: String($0)) } } ?? [
                .alert
            ]
    }

    func print(_ effects: [Effect], at now: Instant?) throws {
        var text = ""
        for var line in effects.filter(isWanted).compactMap(\.line) {
            line.at = line.at ?? now.map { Timestamp($0) }
            text += "\(line)\n"
        }
        try Console.write(text)
    }

    private func isWanted(_ effect: Effect) -> Bool {
        switch effect {
        case .alert: kinds.contains(.alert)
        case .reply: kinds.contains(.reply)
        case .demand: kinds.contains(.demand)
        case .answered, .withdraw, .record, .completed, .completionTakenBack, .changed, .changeTakenBack: false
        }
    }
}
