"""Sends a dozen messages to the Mailpit that listens on smtp.sock, oldest first."""

import smtplib
import socket
import time
from email.message import EmailMessage

# Sender, recipient, subject, text, tag, attachment.
MESSAGES = [
    ("Tea Shop", "ada", "Welcome to the Tea Shop", "Thanks for joining. Your first pot is on us.", "", ""),
    ("Billing", "ada", "Invoice 41", "You owe $18.00 for green tea.", "Billing", "invoice-41.txt"),
    ("Grace Hopper", "ben", "Lunch on Friday?", "Shall we try the noodle bar at noon?", "", ""),
    ("Accounts", "ben", "Reset your password", "Your reset code is 739204.", "Security", ""),
    ("Tea Shop", "chloe", "Your order has shipped", "Two tins of oolong are on their way.", "Orders", ""),
    ("Build Server", "team", "Nightly build failed", "Three tests failed in the checkout suite.", "", ""),
    ("Billing", "ada", "Invoice 42", "You owe $42.50 for a teapot.", "Billing", "invoice-42.txt"),
    ("Grace Hopper", "team", "Meeting notes", "We agreed to release in spring.", "", "notes.txt"),
    ("Accounts", "chloe", "New sign-in from Lisbon", "If this was you, there is nothing to do.", "Security", ""),
    ("Tea Shop", "ben", "Order confirmation", "We have your order for a kettle.", "Orders", ""),
    ("Billing", "chloe", "Payment received", "Thank you for paying $27.00.", "Billing", ""),
    ("Tea Shop", "ada", "Spring newsletter", "Jasmine is back in stock.", "", ""),
]


def connect():
    for _ in range(300):
        smtp = smtplib.SMTP(local_hostname="localhost")
        smtp.sock = socket.socket(socket.AF_UNIX)
        if smtp.sock.connect_ex("smtp.sock") == 0:
            smtp.getreply()
            return smtp
        smtp.close()
        time.sleep(0.1)
    raise SystemExit("Mailpit did not open smtp.sock")


with connect() as smtp:
    for sender, recipient, subject, text, tag, attachment in MESSAGES:
        message = EmailMessage()
        message["From"] = f"{sender} <{sender.split()[0].lower()}@example.com>"
        message["To"] = f"{recipient}@example.com"
        message["Subject"] = subject
        if tag:
            message["X-Tags"] = tag
        message.set_content(text)
        if sender in ("Tea Shop", "Billing"):
            message.add_alternative(f"<h1>{subject}</h1><p>{text}</p>", subtype="html")
        if attachment:
            message.add_attachment(text, filename=attachment)
        smtp.send_message(message)
        time.sleep(0.01)  # The inbox is sorted by the millisecond.
