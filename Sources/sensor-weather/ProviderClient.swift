import Bus
import EventLoop
import HTTP
import Sensing
import Text

/// Sends a provider's queries on its terms, and words its refusals. Dropping it cancels a request.
final class ProviderClient {
    typealias Reply = Result<JSON, any Error>

    private let source: WeatherSource
    private let client: HTTPClient
    private let cache: ReplyCache?
    /// Whether the provider has said that it will end this version of its service.
    private(set) var isDeprecated = false

    init(for source: WeatherSource, on loop: EventLoop) {
        self.source = source
        client = HTTPClient(on: loop)
        cache = source.provider.isSharedService ? ReplyCache(folder: source.cacheFolder) : nil
    }

    func ask(_ query: Provider.Query, then handle: @escaping (Reply) -> Void) {
        var request = Request(source.url + query.path, query: query.fields, timeout: source.timeout, limit: 16 << 20)
        let url = request.url
        let kept = cache?.load(url)
        if let kept, kept.isFresh { return handle(Result { try json(in: kept) }) }
        request.headers["If-Modified-Since"] = kept?.lastModified
        request.headers["User-Agent"] = source.contact.map { "Opportunity/\(Release.version) (\($0))" }
        client.send(request) { [unowned self] result in
            withExtendedLifetime(self) { handle(Result { try json(in: result.get(), from: url, renewing: kept) }) }
        }
    }

    private func json(in response: Response, from url: String, renewing kept: ReplyCache.Entry?) throws -> JSON {
        let isUnchanged = response.status == 304 && kept != nil
        guard response.isSuccess || isUnchanged else { throw refusal(in: response) }
        if isUnchanged, let cache { return try json(in: cache.save(response, to: url, renewing: kept)) }
        let json = try source.understanding("reply") { try JSON(parsing: response.body[...]) }
        if let cache { isDeprecated = cache.save(response, to: url, renewing: nil).isDeprecated }
        return json
    }

    private func json(in entry: ReplyCache.Entry) throws -> JSON {
        isDeprecated = entry.isDeprecated
        return try source.understanding("reply") { try JSON(parsing: entry.body) }
    }

    private func refusal(in response: Response) -> RetryableError {
        let name = source.provider.name
        let fields = try? JSONObject(parsing: response.body)
        let said = ["message", "reason"].lazy.compactMap { try? fields?.optional($0, as: String.self) }.first
        let quote = said.map { ": " + hidingKey(in: $0).shortened(to: 160) } ?? ""
        switch response.status {
        case 401:
            return RetryableError(
                "\(name) refused the API key (HTTP 401)\(quote); check weather.key, though a new key can take 2 h to work",
                wait: .minutes(10))
        case 429:
            return RetryableError(
                "\(name)'s rate limit is reached (HTTP 429)\(quote)", wait: response.wait)
        default:
            return RetryableError(
                "\(name) answered HTTP \(response.status)\(quote)", wait: response.wait)
        }
    }

    private func hidingKey(in text: String) -> String {
        source.key.map { text.replacing($0, with: "…").replacing($0.percentEncoded, with: "…") } ?? text
    }
}
