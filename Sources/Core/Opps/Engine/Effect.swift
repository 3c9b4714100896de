import Bus
import Pomodoro

/// Something that the engine wants done or known.
package enum Effect: Sendable, Equatable {
    indirect case alert(Alert, at: Instant)
    case reply(Reply, to: String)
    case answered(alert: String, Answer.Action, at: Instant)
    /// The alert should no longer be on show.
    case withdraw(alert: String)
    /// It is to be kept for the statistics.
    indirect case record(PomodoroState.Record)
    /// It is to be kept in the log, in place of one with the same id.
    indirect case completed(CompletionRecord)
    case completionTakenBack(id: String)
    /// It is to be kept, so that it can be taken back.
    indirect case changed(Change)
    case changeTakenBack(id: String)
    /// Nil when nobody needs the sensor.
    case demand(Demand?, sensor: String, at: Instant)
}

extension Effect {
    /// What goes on the bus for it, if anything does.
    package var line: Line? {
        switch self {
        case .alert(let alert, let time): Line(at: Timestamp(time), topic: Topic.alert, data: alert.data)
        case .reply(let reply, let id): reply.line(to: id)
        case .withdraw(let id): Line(topic: Topic.withdraw, data: JSONObject(["alerts": [id]]))
        case .demand(let demand, let sensor, let time):
            Line(at: Timestamp(time), topic: Topic.demandPrefix + sensor, data: demand?.data)
        case .answered, .record, .completed, .completionTakenBack, .changed, .changeTakenBack: nil
        }
    }
}
