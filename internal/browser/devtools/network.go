package devtools

import (
	"strings"

	"github.com/go-rod/rod/lib/proto"

	"github.com/prettyplay/prettyplay/internal/browser/protocol"
)

// A page sends these two by the hundred, and rod's types for them would also
// decode stack traces, timings and certificates.
type (
	requestWillBeSent struct {
		RequestID, LoaderID, FrameID string
		Type                         protocol.ResourceType
		Request                      struct{ URL, Method string }
	}
	responseReceived struct {
		RequestID, LoaderID, FrameID string
		Type                         protocol.ResourceType
		Response                     struct {
			URL, StatusText, MIMEType string
			Status                    int
			Headers                   map[string]string
		}
	}
)

func (requestWillBeSent) ProtoEvent() string { return proto.NetworkRequestWillBeSent{}.ProtoEvent() }
func (responseReceived) ProtoEvent() string  { return proto.NetworkResponseReceived{}.ProtoEvent() }

func (t *tab) onRequest(s *session, e requestWillBeSent) {
	if s != t.main {
		t.remoteRequests[e.RequestID] = s
	}
	t.emit(protocol.RequestStarted{ID: e.RequestID, URL: e.Request.URL, Method: e.Request.Method, Type: e.Type, Frame: e.FrameID, Document: e.LoaderID})
}

func (t *tab) onResponse(_ *session, e responseReceived) {
	r := e.Response
	headers := make(map[string]string, len(r.Headers))
	for name, value := range r.Headers {
		headers[strings.ToLower(name)] = value
	}
	t.emit(protocol.ResponseStarted{
		ID: e.RequestID, URL: r.URL, Type: e.Type, Frame: e.FrameID, Document: e.LoaderID,
		Status: r.Status, StatusText: r.StatusText, MIMEType: r.MIMEType, Headers: headers,
	})
}

func (t *tab) onRequestFinished(_ *session, e proto.NetworkLoadingFinished) {
	t.endRequest(protocol.RequestEnded{ID: string(e.RequestID)})
}

func (t *tab) onRequestFailed(_ *session, e proto.NetworkLoadingFailed) {
	t.endRequest(protocol.RequestEnded{ID: string(e.RequestID), Error: e.ErrorText, Canceled: e.Canceled})
}

func (t *tab) endRequest(e protocol.RequestEnded) {
	delete(t.remoteRequests, e.ID)
	t.emit(e)
}
