package shop

import "net/http"

const (
	sessionCookie = "session"
	maxUpload     = 1 << 20
)

func (s *Shop) signedIn(r *http.Request) bool {
	cookie, err := r.Cookie(sessionCookie)
	return err == nil && cookie.Value == s.session && s.state.SignedIn
}

func (s *Shop) private(next http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if !s.signedIn(r) {
			http.Redirect(w, r, "/login", http.StatusSeeOther)
			return
		}
		next(w, r)
	}
}

func (s *Shop) signIn(w http.ResponseWriter, r *http.Request) {
	if r.FormValue("username") != Username || r.FormValue("password") != Password && !s.on("any-password") {
		v := view{Notice: "Wrong username or password"}
		if s.on("missing-notice") {
			v.Notice = ""
		}
		s.render(w, r, "login", v)
		return
	}
	s.state.SignedIn = true
	http.SetCookie(w, &http.Cookie{Name: sessionCookie, Value: s.session, Path: "/", HttpOnly: true, SameSite: http.SameSiteLaxMode})
	http.Redirect(w, r, "/account", http.StatusSeeOther)
}

func (s *Shop) signOut(w http.ResponseWriter, r *http.Request) {
	s.state.SignedIn = false
	http.Redirect(w, r, "/login", http.StatusSeeOther)
}

func (s *Shop) upload(w http.ResponseWriter, r *http.Request) {
	r.Body = http.MaxBytesReader(w, r.Body, maxUpload)
	file, header, err := r.FormFile("picture")
	if err != nil {
		s.render(w, r, "account", view{Notice: "Choose a picture of up to 1 MB"})
		return
	}
	defer file.Close()
	if !s.on("upload-lost") {
		s.state.Uploads = append(s.state.Uploads, Upload{header.Filename, header.Size})
	}
	http.Redirect(w, r, "/account", http.StatusSeeOther)
}
