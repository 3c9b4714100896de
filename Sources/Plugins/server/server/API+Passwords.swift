import Bus
import HTTPServer
import Text

/// The routes that take a password. Each answers when its hash is done.
extension API {
    func signUp(_ request: HTTPRequest, _ answer: HTTPServer.Exchange) throws -> HTTPResponse? {
        let (email, password, name, device) = try reading {
            let form = try request.json()
            return try (
                Accounts.checked(email: form.text("email", upTo: 254)), Password.checked(form.required("password")),
                form.optionalText("name", upTo: 100), form.optionalText("device", upTo: 100)
            )
        }
        guard policy.signup == .open else { throw Refusal.closed }
        try limiter.count("signup " + address(of: request), upTo: 3 * policy.attempts)
        return try hash(for: answer) {
            Password.hash(password)
        } then: { [self] hash in
            try session(
                of: accounts.create(name: name ?? "", email: email, passwordHash: hash, identity: nil), on: device)
        }
    }

    func signIn(_ request: HTTPRequest, _ answer: HTTPServer.Exchange) throws -> HTTPResponse? {
        let (email, password, device) = try reading {
            let form = try request.json()
            return try (
                form.text("email", upTo: 254).trimmed.lowercased(), form.text("password", upTo: 1000),
                form.optionalText("device", upTo: 100)
            )
        }
        let subjects = ["address " + address(of: request), "email " + email]
        for (subject, share) in zip(subjects, [3, 1]) { try limiter.count(subject, upTo: share * policy.attempts) }
        let stored = try accounts.find(email: email)?.passwordHash
        return try hash(for: answer) {
            Password.matches(password, stored)
        } then: { [self] isRight in
            guard isRight, let account = try accounts.find(email: email), account.passwordHash == stored else {
                throw Refusal(401, "the address or the password is wrong")
            }
            for subject in subjects { limiter.forgive(subject) }
            return try session(of: account.id, on: device)
        }
    }

    func edit(_ request: HTTPRequest, _ answer: HTTPServer.Exchange) throws -> HTTPResponse? {
        let caller = try caller(of: request)
        let (name, email, new) = try reading {
            let form = try request.json()
            return try (
                form.optionalText("name", upTo: 100),
                form.optionalText("email", upTo: 254).map(Accounts.checked(email:)),
                form.optionalText("new_password", upTo: 1000).map(Password.checked)
            )
        }
        func finish(_ hash: String?) throws -> HTTPResponse {
            try accounts.change(caller.account, name: name, email: email)
            if let hash { try accounts.setPassword(of: caller.account, toHash: hash, keeping: caller.device) }
            waiting.wake([caller.account])
            return try HTTPResponse(json: accounts.account(caller.account).data)
        }
        guard email != nil || new != nil else { return try finish(nil) }
        guard try accounts.account(caller.account).passwordHash != nil else {
            throw Refusal(409, "this account signs in elsewhere, and has no address or password here")
        }
        return try confirm(request, answer, hashing: new, then: finish)
    }

    func delete(_ request: HTTPRequest, _ answer: HTTPServer.Exchange) throws -> HTTPResponse? {
        let account = try caller(of: request).account
        return try confirm(request, answer, hashing: nil) { [self] _ in
            let friends = try friendships.ids(ofFriendsOf: account)
            try accounts.delete(account)
            for friend in friends { try friendships.trim(friend) }
            waiting.wake(friends + [account])
            return HTTPResponse(json: [:])
        }
    }

    /// The client's address. For IPv6 it is the network, since one machine can have all of its addresses.
    func address(of request: HTTPRequest) -> String {
        let address =
            (policy.isBehindProxy ? request.headers["x-forwarded-for"]?.split(separator: ",").last?.trimmed : nil)
            ?? request.peer
        return address.contains(".")
            ? address : address.split(separator: ":", omittingEmptySubsequences: false).prefix(4).joined(separator: ":")
    }

    private func session(of id: Int, on device: String?) throws -> HTTPResponse {
        try HTTPResponse(
            json: JSONObject([
                "token": accounts.addDevice(named: device ?? "device", to: id), "account": accounts.account(id).data,
            ]), status: 201)
    }

    /// A token alone cannot take over an account that has a password.
    private func confirm(
        _ request: HTTPRequest, _ answer: HTTPServer.Exchange, hashing new: String?,
        then finish: @escaping (String?) throws -> HTTPResponse
    ) throws -> HTTPResponse? {
        let id = try caller(of: request).account
        let password = try reading { try request.json().optionalText("password", upTo: 1000) } ?? ""
        guard let stored = try accounts.account(id).passwordHash else { return try finish(nil) }
        try limiter.count("account \(id)", upTo: policy.attempts)
        return try hash(for: answer) {
            (Password.matches(password, stored), new.map(Password.hash))
        } then: { [self] isRight, hash in
            guard isRight else { throw Refusal(403, "the password is wrong") }
            limiter.forgive("account \(id)")
            _ = try caller(of: request)
            return try finish(hash)
        }
    }

    private func hash<Value: Sendable>(
        for answer: HTTPServer.Exchange, _ work: @escaping @Sendable () -> Value,
        then finish: @escaping (Value) throws -> HTTPResponse
    ) throws -> HTTPResponse? {
        guard hashing.backlog < 50 else { throw Refusal(429, "the server is busy; try again soon", wait: .seconds(15)) }
        hashing.run(work) { [self] value in respond(answer) { try finish(value) } }
        return nil
    }
}
