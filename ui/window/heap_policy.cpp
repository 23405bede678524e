#include "ui/window/heap_policy.h"

#include <QTimer>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace plml {

void set_heap_policy([[maybe_unused]] QtSession& session) {
#ifdef __GLIBC__
    // Every picture takes a few buffers of some megabytes. Handing them back each time costs a tenth of the
    // picture's time in page faults.
    mallopt(M_MMAP_THRESHOLD, 16 << 20);
    mallopt(M_TRIM_THRESHOLD, 32 << 20);
    // But each worker's heap would then stay at its largest, and together they would creep up for hours.
    auto* pause = new QTimer(&session);
    pause->setSingleShot(true);
    pause->setInterval(5000);
    QObject::connect(pause, &QTimer::timeout, pause, [] { malloc_trim(0); });
    session.follow(changed::activity, pause, [pause] { pause->start(); });
    session.follow(changed::opened, pause, [] { malloc_trim(0); });
#endif
}

}  // namespace plml
