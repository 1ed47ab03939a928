#include "tests/ui/support/scenes.h"
#include "ui/export/picture.h"
#include "ui/figures/parts/chart.h"
#include "ui/window/workspace.h"

#include <QCoreApplication>

namespace attnlab::test {

TEST_CASE("Closing finishes an export that has a chart, and handles no events meanwhile",
          "[window][charts]") {
    const auto chartImage = [] {
        Figure figure(lightTheme(), {400, 300});
        drawChart(figure.part("chart"), figure.frame, {}, {}, {{{{0, 0}, {1, 1}}, Qt::red}});
        return toImage(figure, {.width = 400});
    };
    QImage exported;
    const auto handled = std::make_shared<bool>();
    {
        Workspace workspace(sceneAt("explore/heatmap"));
        QMetaObject::invokeMethod(
            qApp, [handled] { *handled = true; }, Qt::QueuedConnection);
        workspace.runInBackground([&] {
            exported = chartImage();
            return QString();
        });
    }
    CHECK_FALSE(*handled);
    CHECK(exported == chartImage());
}

} // namespace attnlab::test
