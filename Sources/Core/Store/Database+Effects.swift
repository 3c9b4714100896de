import Opps
import SQLite

extension Database {
    /// Stores what an effect of the engine leaves behind.
    func record(_ effect: Effect) throws {
        switch effect {
        case .alert(let alert, let time): try save(alert, at: time)
        case .answered(let id, let action, let time): try saveAnswer(action, to: id, at: time)
        case .withdraw(let id): try withdraw(alert: id)
        case .record(let record): try save(record)
        case .completed(let record): try save(record)
        case .completionTakenBack(let id): try removeCompletion(id)
        case .changed(let change): try save(change)
        case .changeTakenBack(let id): try removeChange(id)
        case .reply, .demand: break
        }
    }
}
