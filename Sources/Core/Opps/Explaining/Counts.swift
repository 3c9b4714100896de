import Pomodoro
import Text

extension Int {
    package var opps: String { tr(one: "\(self) Opp", many: "\(self) Opps", for: self) }
    package var pomodoros: String { tr(one: "\(self) Pomodoro", many: "\(self) Pomodoros", for: self) }
    package var weekCount: String { tr(one: "\(self) week", many: "\(self) weeks", for: self) }
    package var monthCount: String { tr(one: "\(self) month", many: "\(self) months", for: self) }
    package var dayCount: String { tr(one: "\(self) day", many: "\(self) days", for: self) }
}
