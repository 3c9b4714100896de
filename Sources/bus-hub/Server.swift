import Bus
import Daemon
import EventLoop

/// Joins the router to sockets.
final class Server {
    /// How far a subscriber may fall behind before it is cut off.
    static let backlogLimit = 16 << 20
    private static let complaintLimit = 20
    /// A line this long, such as a forecast, leaves holes in the heap that would add up over the months.
    private static let longLine = 8 << 10

    private struct Client {
        let peer: SocketPeer
        /// The retained lines that it asked for come all at once, and do not count against it.
        var allowance = Server.backlogLimit
        var complaints = 0
        let throttle: Throttle
    }

    private let listener: Descriptor
    private let loop: EventLoop
    private var router = Router()
    private var clients: [ClientID: Client] = [:]
    private var lastID = 0
    private var listening: Watch?
    private var gaps: GapWatch?

    init(listener: Descriptor, on loop: EventLoop) throws {
        self.listener = listener
        self.loop = loop
        listener.makeNonBlocking()
        listening = try Watch(listener, for: .readable, on: loop) { [unowned self] _ in try accept() }
        gaps = try GapWatch(on: loop) { [unowned self] gap in
            router.announce(gap, now: .now)
            deliver()
        }
    }

    private func accept() throws {
        do {
            while let socket = try UnixSocket.accept(from: listener) {
                lastID += 1
                let id = lastID
                let peer = try SocketPeer(socket, on: loop) { [unowned self] in try handle($0, from: id) }
                clients[id] = Client(peer: peer, throttle: Throttle(peer, on: loop))
            }
        } catch  where !clients.isEmpty {
            // Out of descriptors. New clients wait until one of the present ones goes.
            Console.log("\(error)")
            listening?.events = []
        }
    }

    private func handle(_ event: SocketPeer.Event, from id: ClientID) throws {
        try gaps?.check()
        switch event {
        case .frames(let frames):
            for frame in frames {
                do { try router.receive(frame, from: id, now: .now) } catch {
                    complain("line \(frame.number) of client \(id): \(error)", about: id)
                    router.refuse("line \(frame.number): \(error)", to: id, now: .now)
                }
            }
            let reached = deliver()
            // It is done at once, since a timer would cost a wake-up.
            if frames.contains(where: { ($0.bytes?.count ?? 0) > Self.longLine }) { HeapTrimmer.now() }
            return clients[id]?.throttle.charge(frames, sentTo: reached) ?? ()
        case .inputEnded:
            // A subscriber such as `echo … | socat` has said all that it will, and goes on listening.
            if !router.isSubscribed(id) { drop(id) }
        case .closed:
            drop(id)
        }
        deliver()
    }

    private func complain(_ text: String, about id: ClientID) {
        clients[id]?.complaints += 1
        guard let count = clients[id]?.complaints, count <= Self.complaintLimit else { return }
        Console.log(text + (count == Self.complaintLimit ? "; no more of this client's are logged" : ""))
    }

    private func drop(_ id: ClientID) {
        router.disconnect(id, now: .now)
        clients[id] = nil
        listening?.events = .readable
    }

    /// Returns those who were sent anything.
    @discardableResult
    private func deliver() -> [SocketPeer] {
        var touched: Set<ClientID> = []
        for delivery in router.takeDeliveries() {
            clients[delivery.client]?.peer.send(delivery.bytes)
            if delivery.isRetained { clients[delivery.client]?.allowance += delivery.bytes.count }
            touched.insert(delivery.client)
        }
        for id in touched {
            guard let client = clients[id] else { continue }
            client.peer.flush()
            if client.peer.backlog == 0 { clients[id]?.allowance = Self.backlogLimit }
            if client.peer.backlog > client.allowance { cutOff(id, client.peer) }
        }
        return touched.compactMap { clients[$0]?.peer }
    }

    private func cutOff(_ id: ClientID, _ peer: SocketPeer) {
        let reason = "cut off: more than \(Self.backlogLimit >> 20) MiB of lines were left unread"
        Console.log("client \(id) \(reason)")
        router.unsubscribe(id)
        peer.dropBacklog()
        peer.send(Router.error(reason, now: .now).description.utf8)
        peer.endOutput()
    }
}
