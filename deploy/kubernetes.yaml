# Set `image` to where you pushed the Dockerfile's image, then `kubectl apply -f kubernetes.yaml`.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: wuzi
spec:
  selector:
    matchLabels: { app.kubernetes.io/name: wuzi }
  strategy:
    rollingUpdate: { maxUnavailable: 0 }
  template:
    metadata:
      labels: { app.kubernetes.io/name: wuzi }
      annotations:
        # The scrape must bear one of the keys.
        prometheus.io/scrape: "true"
        prometheus.io/port: "8080"
    spec:
      # The Service below would set WUZI_PORT to a URL.
      enableServiceLinks: false
      automountServiceAccountToken: false
      # The drain, and then 5 s for the last replies.
      terminationGracePeriodSeconds: 15
      containers:
        - name: wuzi
          image: wuzi:0.1.0
          ports:
            - { name: http, containerPort: 8080 }
          env:
            - { name: WUZI_LOG_FORMAT, value: json }
            # Long enough for every node to stop sending requests here.
            - { name: WUZI_DRAIN_MS, value: "5000" }
            # kubectl create secret generic wuzi --from-literal=api-keys=KEY1,KEY2
            # For a service open to all, remove this variable.
            - name: WUZI_API_KEYS
              valueFrom:
                secretKeyRef: { name: wuzi, key: api-keys }
          resources:
            # Two cores to search on, and half of one for HTTP.
            requests: { cpu: "2", memory: 256Mi }
            limits: { cpu: 2500m, memory: 256Mi }
          readinessProbe:
            httpGet: { path: /readyz, port: http }
            periodSeconds: 2
          livenessProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 10
            timeoutSeconds: 2
          securityContext:
            runAsNonRoot: true
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: { drop: [ALL] }
            seccompProfile: { type: RuntimeDefault }
---
apiVersion: v1
kind: Service
metadata:
  name: wuzi
spec:
  selector: { app.kubernetes.io/name: wuzi }
  ports:
    - { name: http, port: 80, targetPort: http }
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: wuzi
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: wuzi }
  minReplicas: 2
  maxReplicas: 10
  metrics:
    # One search takes every idle core, so this is the share of time that a replica has work.
    - type: Resource
      resource:
        name: cpu
        target: { type: Utilization, averageUtilization: 70 }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: wuzi
spec:
  maxUnavailable: 1
  selector:
    matchLabels: { app.kubernetes.io/name: wuzi }
