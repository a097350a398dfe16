"""HTTP routes and Socket.IO events: authentication, size and rate. Everything else is the table's business."""
