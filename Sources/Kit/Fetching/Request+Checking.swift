import Bus
import HTTP
import Sensing

extension Request {
    /// The reply, if the server says that all is well. `respite` is the least to wait after any other answer.
    package func success(respite: Span = .zero) throws -> Response {
        try checked(HTTPClient.fetch(self), respite: respite)
    }

    private func checked(_ response: Response, respite: Span) throws -> Response {
        guard !response.isSuccess else { return response }
        let hint = [
            401: "; it refuses the key", 403: "; it refuses us", 404: "; there is no such page",
            429: "; its rate limit is reached",
        ]
        let wait = max(respite, response.wait)
        throw RetryableError("\(host) answered HTTP \(response.status)\(hint[response.status] ?? "")", wait: wait)
    }

    /// What `read` makes of the reply. Anything wrong with that is put down to the server.
    package func json<Value>(in response: Response? = nil, _ read: (JSON) throws -> Value) throws -> Value {
        let text = try checked(response ?? HTTPClient.fetch(self), respite: .zero).text
        do { return try read(JSON(parsing: text)) } catch let fault as Fault {
            throw Fault("\(host) sent a garbled reply: \(fault)")
        }
    }
}
