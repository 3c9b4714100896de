import Bus

/// A way to the network. It saves what has come, and sends what waits in the store.
protocol Transport: AnyObject {
    var status: Status { get }
    /// Has it look again soon.
    func schedule()
}
