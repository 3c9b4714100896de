import Bus
import HTTP
import Settings
import Text

/// A topic on an ntfy server, and the right to use it.
struct NtfyTopic: Equatable {
    private let url: String
    private let token: String?
    private let timeout: Span
    /// Whether a withdrawn alert is deleted. An iPhone shows a deletion as an empty message.
    let clears: Bool

    init?(_ config: Config) throws {
        guard let url = try config.optional(.ntfy) else { return nil }
        self.url = url
        token = try config.optional(.ntfyToken)
        clears = try config.value(.ntfyClears)
        timeout = try config.value(.httpTimeout)
    }

    var name: String { url.lastPathPart }
    var server: String { String(url.withoutCredentials.dropLast(name.count + 1)) }
    var answers: String { name + "-answers" }

    func request(_ path: String = "/") -> Request {
        var request = Request(server + path, timeout: timeout)
        request.credentials = url.urlCredentials
        request.headers["Authorization"] = token.map { "Bearer \($0)" }
        return request
    }

    func refusal(in response: Response) -> Fault? {
        guard !response.isSuccess else { return nil }
        let hint = [
            401: "; check ntfy.token", 403: "; check ntfy.token, and its rights to the topic",
            429: "; its limit is reached",
        ]
        return Fault("\(url.urlHost) answered HTTP \(response.status)\(hint[response.status] ?? "")")
    }
}
