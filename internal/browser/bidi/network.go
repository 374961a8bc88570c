package bidi

import (
	"cmp"
	"fmt"
	"net/http"
	"strings"

	"github.com/prettyplay/prettyplay/internal/browser/protocol"
)

// networkEvent has the fields of all four network events that we subscribe to.
type networkEvent struct {
	navigationInfo
	IsBlocked bool
	ErrorText string
	Request   struct {
		Request, URL, Method, Destination, InitiatorType string
		Headers                                          []header
		BodySize                                         int
	}
	Response struct {
		URL, StatusText, MIMEType string
		Status                    int
		Headers                   []header
	}
}

// id makes a document's request known by the document's own ID, as in Chromium.
func (e networkEvent) id() string { return cmp.Or(e.Navigation, e.Request.Request) }

func headerMap(headers []header) map[string]string {
	all := make(map[string]string, len(headers))
	for _, h := range headers {
		name, value := strings.ToLower(h.Name), h.Value.text()
		if earlier, repeated := all[name]; repeated {
			value = earlier + "\n" + value
		}
		all[name] = value
	}
	return all
}

// resourceTypes are by a request's destination, or if it has none by its initiator.
var resourceTypes = map[string]protocol.ResourceType{
	"script": protocol.Script, "style": protocol.Stylesheet, "fetch": protocol.Fetch, "xmlhttprequest": protocol.XHR,
	"image": "Image", "font": "Font", "audio": "Media", "video": "Media", "beacon": "Ping", "manifest": "Manifest",
}

func (e networkEvent) resourceType() protocol.ResourceType {
	kind := cmp.Or(resourceTypes[cmp.Or(e.Request.Destination, e.Request.InitiatorType)], "Other")
	switch {
	case e.Navigation != "":
		return protocol.Document
	case kind == "Other" && headerMap(e.Request.Headers)["accept"] == "text/event-stream":
		return protocol.EventSource
	}
	return kind
}

func (n *navigable) documentOf(e networkEvent) string { return cmp.Or(e.Navigation, n.document, n.id) }

func (b *browser) onRequest(e networkEvent) {
	n, r := b.navigables[e.Context], e.Request
	if n == nil {
		if e.IsBlocked {
			b.later(func() { b.send("", continueRequest{Request: r.Request}) })
		}
		return
	}
	t, c := n.tab, n.tab.context
	if e.Navigation != "" {
		if e.Navigation == n.pending {
			n.pendingURL = r.URL
		}
		c.documents[e.Navigation] = r.Request
		c.grant(r.URL)
	}
	t.emit(protocol.RequestStarted{
		ID: e.id(), URL: r.URL, Method: r.Method, Type: e.resourceType(), Frame: n.id, Document: n.documentOf(e),
		Headers: headerMap(r.Headers), BodyCut: r.BodySize > 0, BodyFollows: r.BodySize > 0, Redirect: t.redirects[r.Request],
	})
	delete(t.redirects, r.Request)

	answer := func([]byte) {}
	switch handle := c.handle; {
	case !e.IsBlocked:
	case t.intercept != "":
		answer = func([]byte) {
			b.fulfill(r.Request, 200, http.Header{"Content-Type": {"text/html"}}, []byte("<!doctype html>"))
		}
	case handle == nil:
		answer = func([]byte) { b.send("", continueRequest{Request: r.Request}) }
	default:
		paused := n.paused(e)
		answer = func(body []byte) {
			paused.Body = body
			handle(paused)
		}
	}
	b.later(func() {
		if r.BodySize == 0 {
			answer(nil)
			return
		}
		request(b, "", getData{"request", r.Request}, func(data struct{ Bytes bytesValue }, err error) (nothing, error) {
			var body []byte
			if err == nil {
				body = []byte(data.Bytes.text())
			}
			t.handle(protocol.RequestBody{ID: e.id(), Body: body})
			answer(body)
			return nothing{}, nil
		})
	})
}

func (e networkEvent) redirects() bool {
	return e.Response.Status/100 == 3 && e.Response.Status != 304 && headerMap(e.Response.Headers)["location"] != ""
}

func (n *navigable) onResponse(e networkEvent) {
	r := e.Response
	if !e.redirects() { // the requests of a new document may be told of before the document is
		n.document = cmp.Or(e.Navigation, n.document)
	}
	response := protocol.ResponseStarted{
		ID: e.id(), URL: r.URL, Type: e.resourceType(), Frame: n.id, Document: n.documentOf(e),
		Status: r.Status, StatusText: r.StatusText, MIMEType: r.MIMEType, Headers: headerMap(r.Headers),
	}
	if e.redirects() {
		n.tab.redirects[e.Request.Request] = &response
		return
	}
	delete(n.tab.context.ownHeaders, e.Request.Request)
	n.tab.emit(response)
	if r.Status >= 400 {
		n.logFailedLoad(r.URL, fmt.Sprintf("the server responded with a status of %d (%s)", r.Status, r.StatusText))
	}
}

func (n *navigable) onRequestEnded(e networkEvent) {
	if e.redirects() {
		return
	}
	canceled := e.ErrorText == aborted || e.ErrorText == "NS_BINDING_CANCELLED_OLD_LOAD" || e.ErrorText == "NS_ERROR_ABORT"
	n.tab.emit(protocol.RequestEnded{ID: e.id(), Error: cmp.Or(netErrorIn(e.ErrorText), e.ErrorText), Canceled: canceled})
	if canceled { // Firefox reports the failed navigation only when the next one starts
		n.endNavigation(e.Navigation)
	} else if e.ErrorText != "" && e.Navigation == "" {
		n.logFailedLoad(e.Request.URL, e.ErrorText)
	}
}
