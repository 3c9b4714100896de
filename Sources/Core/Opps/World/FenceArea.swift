import Bus
import Notation

/// The circle that a condition is about, as the user wrote it.
package struct FenceArea: Sendable, Equatable {
    let spot: Spot
    /// Nil stands for the place's own radius.
    let radius: Measure<LengthUnit>?

    /// Nil if it names a place that is not among `places`.
    func circle(among places: Places) -> Fence.Circle? {
        let place: Place? =
            switch spot {
            case .named(let name): places.named(name)
            case .point(let point): Place(name: "", centre: point)
            }
        guard let place else { return nil }
        return Fence.Circle(centre: place.centre, radius: radius.map { .metres($0.standard) } ?? place.radius)
    }
}
