import Pomodoro
import Text

extension Int {
    package var opps: String { counting(tr("Opp"), tr("Opps")) }
    package var pomodoros: String { counting(tr("Pomodoro"), tr("Pomodoros")) }
}
