import Text

/// The data of `status/NAME`: how a process is doing.
package struct Status: Sendable, Equatable, Payload {
    package enum State: String, Keyword {
        case ok, waiting, idle, failing, mocked, stopped

        package var word: String {
            switch self {
            case .ok: tr("ok")
            case .waiting: tr("waiting")
            case .idle: tr("idle")
            case .failing: tr("failing")
            case .mocked: tr("mocked")
            case .stopped: tr("stopped")
            }
        }
    }

    package var state: State
    package var detail: String?
    /// When a failing process tries again.
    package var retryAt: Instant?
    /// The latest failure, which stays after the process has recovered.
    package var lastError: String?
    package var lastErrorAt: Instant?
    package var followsDemand = false
    package var answersRefresh = false
    /// The evaluator's release. The first release did not say.
    package var version: String?

    package init(_ state: State, _ detail: String? = nil, retryAt: Instant? = nil) {
        self.state = state
        self.detail = detail
        self.retryAt = retryAt
    }

    package init(data: JSONObject) throws {
        try self.init(data.required("state"), data.optional("detail"), retryAt: data.optional("retry_at"))
        lastError = try data.optional("last_error")
        lastErrorAt = try data.optional("last_error_at")
        followsDemand = try data.optional("follows_demand") ?? false
        answersRefresh = try data.optional("answers_refresh") ?? false
        version = try? data.optional("version")
    }

    package var data: JSONObject {
        JSONObject([
            "state": state, "detail": detail, "retry_at": retryAt, "last_error": lastError,
            "last_error_at": lastErrorAt, "follows_demand": followsDemand ? true : nil,
            "answers_refresh": answersRefresh ? true : nil, "version": version,
        ])
    }

    package func line(of name: String) -> Line { Line(topic: Topic.statusPrefix + name, data: data) }
}
