import Bus
import Daemon
import EventLoop
import HTTPServer
import Linux
import SQLite
import Settings
import Sharing
import Text

/// What the routes share: the stores, the policy, the workers and the clients that wait for news.
final class API {
    let accounts: Accounts
    let vault: Vault
    let friendships: Friendships
    let feeds: Feeds
    /// Hashing has a worker of its own, so that a slow provider does not hold up a sign-in.
    let hashing: Workers
    let fetching: Workers
    private(set) var policy: Policy
    var limiter = Limiter()
    var signIns: [String: SignIn] = [:]
    private let loop: EventLoop
    let pushes: GroupCommit<Int>
    private var policyWatch: PathWatch?
    private(set) lazy var waiting = LongPolls(on: loop) { [unowned self] in try news(for: caller(of: $0)) }
    private lazy var sweeping = Timer(on: loop) { [unowned self] in sweep() }

    init(folder: String, on loop: EventLoop) throws {
        let database = try Schema.server.open(folder + "/server.db")
        accounts = try Accounts(database: database)
        vault = Vault(database: database)
        friendships = Friendships(database: database)
        feeds = Feeds(database: database)
        pushes = GroupCommit(to: database, on: loop)
        self.loop = loop
        policy = try Policy(in: folder)
        hashing = try Workers(count: 1, on: loop)
        fetching = try Workers(count: 4, on: loop)
        policyWatch = try PathWatch([folder + "/config"], on: loop) { [unowned self] in
            do { policy = try Policy(in: folder) } catch { Console.log("\(error); the earlier settings still hold") }
        }
        sweep()
    }

    func handle(_ request: HTTPRequest, _ answer: HTTPServer.Exchange) {
        respond(answer) { try route(request, answer) }
    }

    /// `work` gives nil if it sees to the answer itself.
    func respond(_ answer: HTTPServer.Exchange, _ work: () throws -> HTTPResponse?) {
        do {
            if let page = try work() { answer(page) }
        } catch {
            answer(Refusal(for: error).page)
        }
    }

    func caller(of request: HTTPRequest) throws -> Caller {
        try accounts.caller(with: request.headers["authorization"], life: policy.tokenLife)
    }

    private func news(for caller: Caller) throws -> JSONObject {
        try JSONObject([
            "revision": vault.revision(of: caller.account), "friends": friendships.friends(of: caller.account),
            "account": accounts.account(caller.account).data["id"],
            "devices": accounts.devices(of: caller).compactMap { $0["id"] },
        ])
    }

    private func sweep() {
        limiter.sweep()
        signIns = signIns.filter { $0.value.until > .now }
        do { try friendships.sweep() } catch { Console.log("\(error)") }
        sweeping.set(after: .seconds(300))
    }
}
