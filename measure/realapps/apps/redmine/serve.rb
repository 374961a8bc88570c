# Serves the Redmine of the current folder on 127.0.0.1, at the port given.
# WEBrick is not in Redmine's bundle, which hides every other gem once it is loaded.
webrick = Gem::Specification.find_by_name('webrick').full_require_paths
require './config/environment'
$LOAD_PATH.concat(webrick)
require 'rack/handler/webrick'

Setting.host_name = "127.0.0.1:#{ARGV[0]}"
Rack::Handler::WEBrick.run(
  Rails.application,
  Host: '127.0.0.1', Port: ARGV[0], AccessLog: [],
  AcceptCallback: ->(socket) { socket.setsockopt(:TCP, :NODELAY, 1) }
)
