import Bus
import Crypto
import EventLoop
import HTTPServer

/// Requests for news that are held until there is some, so that devices need not poll.
final class LongPolls {
    private struct Waiter {
        let request: HTTPRequest
        let answer: HTTPServer.Exchange
        let device: String
        let timeout: Timer
    }

    private static let longest = Duration.seconds(240)

    private let loop: EventLoop
    /// It checks the token each time.
    private let look: (HTTPRequest) throws -> JSONObject
    private var waiters: [Int: [Waiter]] = [:]

    init(on loop: EventLoop, look: @escaping (HTTPRequest) throws -> JSONObject) {
        self.loop = loop
        self.look = look
    }

    /// Nil if the caller has seen it, and is made to wait.
    func news(_ request: HTTPRequest, _ answer: HTTPServer.Exchange, for caller: Caller) throws -> JSONObject? {
        let news = try marked(request)
        guard news["mark"] == request.query["seen"]?.json else { return news }
        review(caller.account, ending: caller.device)
        let timeout = Timer(on: loop) { [unowned self] in review(caller.account, ending: caller.device) }
        timeout.set(after: Self.longest)
        waiters[caller.account, default: []].append(
            Waiter(request: request, answer: answer, device: caller.device, timeout: timeout))
        return nil
    }

    func wake(_ accounts: [Int]) {
        for account in Set(accounts) { review(account, ending: nil) }
    }

    private func marked(_ request: HTTPRequest) throws -> JSONObject {
        let news = try look(request)
        return news + JSONObject(["mark": Crypto.hash(news.json.description)])
    }

    private func review(_ account: Int, ending device: String?) {
        let left = waiters[account]?.filter { waiter in
            do {
                let news = try marked(waiter.request)
                guard waiter.device == device || news["mark"] != waiter.request.query["seen"]?.json else { return true }
                waiter.answer(HTTPResponse(json: news))
            } catch { waiter.answer(Refusal(for: error).page) }
            return false
        }
        waiters[account] = left?.isEmpty == false ? left : nil
    }
}
