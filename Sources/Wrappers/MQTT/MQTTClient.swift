import Bus
import EventLoop

/// A connection to a broker that comes back by itself.
package final class MQTTClient {
    package enum Event {
        case connected
        case received(Publication)
        /// The broker will send nothing on this filter.
        case refused(filter: String)
        case lost(Fault)
    }

    private let broker: Broker
    private let filters: [String]
    private let loop: EventLoop
    private let workers: Workers
    private let handler: (Event) -> Void
    private var handle: MosquittoHandle?
    private var watch: Watch?
    private var isDialling = false
    private var receipts: [Int32: () -> Void] = [:]
    private var backoff = Backoff(from: .milliseconds(500), to: .seconds(60))
    private lazy var retry = Timer(on: loop) { [unowned self] in reconnect() }
    private lazy var pulse = Timer(on: loop) { [unowned self] in work() }

    package init(
        _ broker: Broker, subscribingTo filters: [String], workers: Workers, on loop: EventLoop,
        _ handler: @escaping (Event) -> Void
    ) {
        self.broker = broker
        self.filters = filters
        self.workers = workers
        self.loop = loop
        self.handler = handler
        reconnect()
    }

    /// A message is dropped while there is no connection.
    package func publish(_ message: Publication, acknowledged: (() -> Void)? = nil) {
        guard let handle else { return }
        if let number = handle.publish(message) { receipts[number] = acknowledged } else { acknowledged?() }
        if handle.wantsToWrite { watch?.events = [.readable, .writable] }
    }

    package func close(after last: Publication?) {
        watch = nil
        handle?.close(after: last)
        drop()
    }

    /// Also for when the connection cannot be trusted, as after a suspend.
    package func reconnect() {
        guard !isDialling else { return }
        drop()
        isDialling = true
        workers.run { [broker] in
            Result { try MosquittoHandle(broker) }
        } then: { [weak self] in
            self?.adopt($0)
        }
    }

    private func adopt(_ result: Result<MosquittoHandle, any Error>) {
        isDialling = false
        do {
            let fresh = try result.get()
            handle = fresh
            watch = try Watch(number: fresh.socket, for: .readable, on: loop) { [unowned self] _ in work() }
            for filter in filters { fresh.subscribe(to: filter) }
            handler(.connected)
            work()
        } catch { fail(error) }
    }

    private func work() {
        guard let handle else { return }
        let outcome = Result { try handle.work() }
        for number in exchange(&handle.acknowledged, with: []) {
            backoff.reset()
            receipts.removeValue(forKey: number)?()
        }
        for message in exchange(&handle.received, with: []) { handler(.received(message)) }
        for filter in exchange(&handle.refused, with: []) { handler(.refused(filter: filter)) }
        if case .failure(let error) = outcome { return fail(error) }
        watch?.events = handle.wantsToWrite ? [.readable, .writable] : .readable
        if !pulse.isSet { pulse.set(after: broker.keepAlive.duration / 3) }
    }

    private func fail(_ error: any Error) {
        drop()
        retry.set(after: backoff.next())
        handler(.lost(Fault("\(error)")))
    }

    private func drop() {
        watch = nil
        handle = nil
        receipts = [:]
        pulse.cancel()
        retry.cancel()
    }
}
