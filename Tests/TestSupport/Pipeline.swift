import Bus

extension Sandbox {
    @discardableResult
    package func startHub() throws -> Child {
        let hub = try start("bus-hub", "--bus", bus)
        try eventually("the hub") { try? Connection(path: bus) }
        return hub
    }

    /// Starts a program on the bus, and waits until it has reported as `name`.
    @discardableResult
    package func startOnBus(_ program: String, _ flags: String...) throws -> Child {
        let name = program.replacing("sensor-", with: "")
        try eventually("the last \(name) to go") { try status(name)?.state ?? .stopped == .stopped }
        let child = try start([program, "--bus", bus] + flags)
        try eventually("\(name): \(child.errors)") { try status(name)?.state ?? .stopped != .stopped }
        return child
    }

    /// The hub, the evaluator and a notifier that prints.
    @discardableResult
    package func startCore() throws -> (hub: Child, evaluator: Child, notifier: Child) {
        try (startHub(), startOnBus("evaluator"), startOnBus("notifier"))
    }

    package func retained(_ topic: String) throws -> Line? { try Connection(path: bus).sync(topics: [topic]).first }

    package func status(_ name: String) throws -> Status? {
        try retained(Topic.statusPrefix + name)?.data.map(Status.init(data:))
    }

    @discardableResult
    package func awaitStatus(_ name: String, _ state: Status.State, saying text: String = "") throws -> Status {
        try eventually("\(name) to be \(state) \(text), not \(String(describing: try? status(name)))") {
            try status(name).flatMap {
                $0.state == state && (text.isEmpty || $0.detail?.contains(text) == true) ? $0 : nil
            }
        }
    }

    package func publish(_ topic: String, _ data: JSONObject?) throws {
        let connection = try Connection(path: bus)
        try connection.publish(Line(topic: topic, data: data))
        _ = try connection.sync(topics: [])
    }

    package func subscribe(_ topics: String...) throws -> Connection {
        let connection = try Connection(path: bus)
        _ = try connection.sync(topics: topics)
        return connection
    }

    /// Returns once the evaluator has handled everything that was published before.
    package func settle() throws {
        let id = Line.newID()
        let connection = try subscribe(Topic.replyPrefix + id)
        try eventually("the evaluator") {
            try connection.publish(Line(topic: "do/opp/enable", data: ["name": ""], id: id))
            return try connection.receive(timeout: .milliseconds(200))
        }
    }

    /// The titles of the alerts in the database.
    package func firedTitles() throws -> [String] {
        try opp("alerts", "--all", "--json").jsonObjects.map { try $0.required("title") }
    }
}

extension Connection {
    package func next() throws -> Line {
        guard let line = try receive(timeout: .seconds(60)) else { throw Fault("no line came") }
        return line
    }
}
