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
		Request                      sentRequest
		RedirectResponse             *response
	}
	responseReceived struct {
		RequestID, LoaderID, FrameID string
		Type                         protocol.ResourceType
		Response                     response
	}

	sentRequest struct {
		URL, Method string
		Headers     map[string]string
		HasPostData bool
		// A part that is a blob or a file has no bytes here.
		PostDataEntries []struct{ Bytes []byte }
	}
	response struct {
		URL, StatusText, MIMEType string
		Status                    int
		Headers                   map[string]string
	}
)

func (r sentRequest) body() (body []byte, whole bool) {
	whole = !r.HasPostData || len(r.PostDataEntries) > 0
	for _, part := range r.PostDataEntries {
		body, whole = append(body, part.Bytes...), whole && part.Bytes != nil
	}
	return body, whole
}

func (requestWillBeSent) ProtoEvent() string { return proto.NetworkRequestWillBeSent{}.ProtoEvent() }
func (responseReceived) ProtoEvent() string  { return proto.NetworkResponseReceived{}.ProtoEvent() }

func (t *tab) onRequest(s *session, e requestWillBeSent) {
	if s != t.main {
		t.remoteRequests[e.RequestID] = s
	}
	announceRequest(s, e, t.emit)
}

func announceRequest(s *session, e requestWillBeSent, emit protocol.Handler) {
	r := e.Request
	body, whole := r.body()
	started := protocol.RequestStarted{
		ID: e.RequestID, URL: r.URL, Method: r.Method, Type: e.Type, Frame: e.FrameID, Document: e.LoaderID,
		Headers: lowerNames(r.Headers), Body: body, BodyCut: !whole,
		BodyFollows: !whole && e.Type != protocol.Document, // asked for a form's body, the browser leaves its files out
	}
	if e.RedirectResponse != nil {
		started.Redirect = new(responseReceived{e.RequestID, e.LoaderID, e.FrameID, e.Type, *e.RedirectResponse}.started())
	}
	emit(started)
	if !started.BodyFollows {
		return
	}
	type result struct {
		PostData      string
		Base64Encoded bool // newer than rod's types
	}
	request(s, proto.NetworkGetRequestPostData{RequestID: proto.NetworkRequestID(e.RequestID)}, func(r result, err error) (nothing, error) {
		body, bad := bytesOf(r.PostData, r.Base64Encoded)
		if err != nil || bad != nil {
			body = nil
		}
		emit(protocol.RequestBody{ID: e.RequestID, Body: body})
		return nothing{}, nil
	})
}

func lowerNames(headers map[string]string) map[string]string {
	lower := make(map[string]string, len(headers))
	for name, value := range headers {
		lower[strings.ToLower(name)] = value
	}
	return lower
}

func (e responseReceived) started() protocol.ResponseStarted {
	r := e.Response
	return protocol.ResponseStarted{
		ID: e.RequestID, URL: r.URL, Type: e.Type, Frame: e.FrameID, Document: e.LoaderID,
		Status: r.Status, StatusText: r.StatusText, MIMEType: r.MIMEType, Headers: lowerNames(r.Headers),
	}
}

func (t *tab) onResponse(_ *session, e responseReceived) { t.emit(e.started()) }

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
