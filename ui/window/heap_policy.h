#pragma once

#include "ui/kit/qt_session.h"

namespace plml {

/// Keeps freed memory for the next picture while the user works, and hands it back to the system in a pause,
/// or when another project is opened.
void set_heap_policy(QtSession& session);

}  // namespace plml
